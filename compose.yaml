# Card Court in scaled mode. docs/deployment.md says what goes in .env, and how to put a proxy in front.
name: cardcourt

x-cardcourt: &cardcourt
  build: .
  init: true
  restart: unless-stopped
  env_file: .env
  environment:
    DATABASE_URL: postgres://cardcourt:${POSTGRES_PASSWORD:?Put POSTGRES_PASSWORD in .env}@postgres/cardcourt
    REDIS_URL: redis://redis:6379/0
    CARDCOURT_URL: ${CARDCOURT_URL:-http://localhost:8000}
    # Beside the host of CARDCOURT_URL. Left unset, a site that listens on 0.0.0.0 answers to any name.
    CARDCOURT_HOSTS: ${CARDCOURT_HOSTS:-localhost}
  volumes:
    - home:/data

services:
  web:
    <<: *cardcourt
    command: serve --host 0.0.0.0 --no-worker --web-processes ${WEB_PROCESSES:-2}
    ports:
      - 127.0.0.1:8000:8000
    depends_on:
      postgres: {condition: service_healthy}
      redis: {condition: service_started}

  worker:
    <<: *cardcourt
    command: worker
    deploy:
      replicas: ${WORKERS:-2}
    healthcheck:
      disable: true
    depends_on:
      web: {condition: service_healthy}

  postgres:
    image: postgres:17
    restart: unless-stopped
    environment:
      POSTGRES_USER: cardcourt
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD}
    volumes:
      - database:/var/lib/postgresql/data
    healthcheck:
      # Over TCP, since the server that makes a new database listens only on its socket.
      test: pg_isready --host 127.0.0.1 --username cardcourt
      interval: 2s
      retries: 60

  redis:
    image: redis:7
    restart: unless-stopped
    # It holds nothing that must last.
    command: ["redis-server", "--save", "", "--maxmemory", "256mb", "--maxmemory-policy", "volatile-lru"]

volumes:
  home:
  database:
