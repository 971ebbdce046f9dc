"""Counts and times, for the health endpoint."""

from prometheus_client import CollectorRegistry, Counter, Histogram, ProcessCollector


class Metrics:
    def __init__(self) -> None:
        self.registry = CollectorRegistry()
        ProcessCollector(registry=self.registry)
        self._interactions = Counter(
            "solitaire_interactions",
            "Interactions, by command or button and by how they went.",
            ("name", "outcome"),
            registry=self.registry,
        )
        self._seconds = Histogram(
            "solitaire_interaction_seconds",
            "From receiving an interaction to the end of its handler.",
            buckets=(0.01, 0.025, 0.05, 0.1, 0.25, 0.5, 1, 2, 3, 10),
            registry=self.registry,
        )
        self._job_failures = Counter(
            "solitaire_job_failures",
            "Failed rounds of background jobs.",
            ("job",),
            registry=self.registry,
        )

    def answered(self, name: str, outcome: str, seconds: float) -> None:
        self._interactions.labels(name, outcome).inc()
        self._seconds.observe(seconds)

    def job_failed(self, job: str) -> None:
        self._job_failures.labels(job).inc()
