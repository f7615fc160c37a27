# Not built or run by the project's tests.
FROM python:3.11-slim
RUN apt-get update && apt-get install -y --no-install-recommends libgl1 libglib2.0-0 && rm -rf /var/lib/apt/lists/*
COPY pyproject.toml README.md /src/
COPY legal_assets /src/legal_assets
RUN pip install --no-cache-dir "/src[cluster]"
# The packaged Dagster settings, with its storage in PostgreSQL.
RUN mkdir /dagster && cp /src/legal_assets/defs/dagster.yaml /dagster/ \
    && printf 'storage:\n  postgres:\n    postgres_url:\n      env: LEGAL_ASSETS_STORAGE__DATABASE_URL\n' >> /dagster/dagster.yaml
ENV DAGSTER_HOME=/dagster LEGAL_ASSETS_HOME=/acervo
ENTRYPOINT ["legal-assets"]
