# The set-up of docs/cluster.md. Not run by the project's tests.
#
#   export POSTGRES_PASSWORD=...
#   docker compose run --rm api token create admin --role admin
#   docker compose up
name: legal-assets

x-app: &app
  build: { context: .., dockerfile: deploy/Dockerfile }
  restart: unless-stopped
  environment:
    LEGAL_ASSETS_STORAGE__DATABASE_URL: postgresql+psycopg2://legal:${POSTGRES_PASSWORD:?}@postgres/legal
    LEGAL_ASSETS_STORAGE__MILVUS_URI: http://milvus:19530
    LEGAL_ASSETS_CLUSTER__BROKER_URL: redis://redis:6379/0
  volumes: [home:/acervo, models:/root/.cache]
  depends_on:
    postgres: { condition: service_healthy }
    redis: { condition: service_started }
    milvus: { condition: service_started }

services:
  ui:
    <<: *app
    command: [ui, --host, 0.0.0.0]
    ports: ["127.0.0.1:3000:3000"]
  api:
    <<: *app
    command: [serve, --host, 0.0.0.0, --port, "8000"]
    ports: ["127.0.0.1:8000:8000"]
  worker:
    <<: *app
    command: [worker, --queue, cpu]
    deploy: { replicas: 2 }
  gpu-worker:
    <<: *app
    command: [worker, --queue, gpu]
    # With a GPU, add `gpus: all`, and the `gpu` extra in the Dockerfile.

  postgres:
    image: postgres:15
    environment: { POSTGRES_USER: legal, POSTGRES_PASSWORD: "${POSTGRES_PASSWORD:?}" }
    volumes: [postgres:/var/lib/postgresql/data]
    healthcheck: { test: [CMD, pg_isready, -U, legal], interval: 5s }
  redis:
    image: redis:7
  milvus:
    image: milvusdb/milvus:v2.6.0
    command: [milvus, run, standalone]
    environment:
      DEPLOY_MODE: STANDALONE
      ETCD_USE_EMBED: "true"
      ETCD_DATA_DIR: /var/lib/milvus/etcd
      COMMON_STORAGETYPE: local
    volumes: [milvus:/var/lib/milvus]

volumes: { home: {}, models: {}, postgres: {}, milvus: {} }
