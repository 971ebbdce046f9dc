FROM python:3.13-slim
WORKDIR /app
COPY . .
RUN pip install --no-cache-dir uv \
    && uv sync --frozen --no-default-groups --no-editable --no-cache --extra postgres \
    && useradd --system solitaire \
    && install -d -o solitaire /data
USER solitaire
# Mount a volume on /data. It is not declared here, as Railway refuses an image that does so.
ENV XDG_DATA_HOME=/data PATH=/app/.venv/bin:$PATH
# The port is not an ENV, which the empty HEALTH_PORT= of an --env-file would undo.
HEALTHCHECK --interval=30s --timeout=10s --start-period=90s \
    CMD HEALTH_PORT=${HEALTH_PORT:-9180} python -P -m bot.cli.health
ENTRYPOINT ["sh", "-c", "HEALTH_PORT=${HEALTH_PORT:-9180} exec solitaire-bot \"$@\"", "sh"]
CMD ["run"]
