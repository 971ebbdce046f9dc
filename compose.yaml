# The bot with its table, behind Caddy. docs/hosting.md has the steps.
name: solitaire

services:
  bot:
    build: .
    restart: unless-stopped
    stop_grace_period: 30s
    env_file: .env
    environment:
      TABLE_HOST: 0.0.0.0
      TABLE_PORT: "8080"
    volumes:
      - games:/data
    depends_on:
      postgres:
        condition: service_healthy
        required: false

  caddy:
    image: caddy:2
    restart: unless-stopped
    command: [sh, /etc/caddy/start.sh]
    environment:
      TABLE_URL: ${TABLE_URL:?put the address of the table in .env, or run ./run init}
    ports:
      - "80:80"
      - "443:443"
    volumes:
      - ./deploy/caddy:/etc/caddy:ro
      - certificates:/data

  postgres:
    profiles: [postgres]
    image: postgres:17
    restart: unless-stopped
    environment:
      POSTGRES_USER: solitaire
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:-}
    volumes:
      - postgres:/var/lib/postgresql/data
    healthcheck:
      # By TCP, as the server that sets up a new database listens on its socket alone.
      test: [CMD, pg_isready, --host=127.0.0.1, --username=solitaire]
      interval: 5s
      start_period: 60s

volumes:
  games:
  certificates:
  postgres:
