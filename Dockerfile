FROM python:3.13-slim
WORKDIR /app
COPY . .
RUN pip install --no-cache-dir uv \
    && uv sync --frozen --no-default-groups --no-editable --no-cache --extra postgres \
    && useradd --system solitaire \
    && install -d -o solitaire /data
USER solitaire
ENV XDG_DATA_HOME=/data
VOLUME /data
ENTRYPOINT ["/app/.venv/bin/solitaire-bot"]
CMD ["run"]
