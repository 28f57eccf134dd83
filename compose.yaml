# A dashboard, two more workers and PostgreSQL. See docs/servers.md for what to put in .env.

x-app: &app
  build: .
  init: true
  restart: unless-stopped
  # Time to close the calls in flight and hand the runs on.
  stop_grace_period: 20s
  env_file: .env
  environment:
    RESEARCH_AGENT_HOME: /data
    RESEARCH_AGENT_DATABASE_URL: postgresql://research:${POSTGRES_PASSWORD:?set it in .env}@database/research
  extra_hosts:
    - host.docker.internal:host-gateway
  depends_on:
    database:
      condition: service_healthy
  # Shared, so that what is saved on the Settings page reaches the workers.
  volumes:
    - data:/data

services:
  dashboard:
    <<: *app
    ports:
      - 127.0.0.1:8501:8501
    healthcheck:
      test:
        - CMD
        - python
        - -c
        - import urllib.request as r; r.urlopen('http://127.0.0.1:8501/_stcore/health')
      start_period: 30s

  worker:
    <<: *app
    command: [worker]
    deploy:
      replicas: 2

  database:
    image: postgres:15
    restart: unless-stopped
    command: [postgres, -c, max_connections=300]
    environment:
      POSTGRES_USER: research
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?set it in .env}
    volumes:
      - database:/var/lib/postgresql/data
    healthcheck:
      test: [CMD, pg_isready, --host=127.0.0.1, --username=research]
      interval: 5s
      retries: 12

volumes:
  data:
  database:
