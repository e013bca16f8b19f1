FROM python:3.11-slim AS build
RUN python -m venv /opt/cardcourt
WORKDIR /source
# The dependencies change less often than the code, so they get a layer of their own.
COPY requirements.txt .
RUN /opt/cardcourt/bin/pip install --no-cache-dir -r requirements.txt
COPY . .
RUN /opt/cardcourt/bin/pip install --no-cache-dir --no-deps .

FROM python:3.11-slim
RUN useradd --uid 1000 --no-create-home --home-dir /data cardcourt && install -d -o cardcourt -m 700 /data /data/backups
COPY --from=build /opt/cardcourt /opt/cardcourt
ENV PATH=/opt/cardcourt/bin:$PATH CARDCOURT_HOME=/data PYTHONUNBUFFERED=1
USER cardcourt
WORKDIR /data
VOLUME /data
EXPOSE 8000
# An upgrade backs up and migrates before it listens.
HEALTHCHECK --interval=10s --start-period=10m \
    CMD ["python", "-c", "from urllib.request import urlopen; urlopen('http://127.0.0.1:8000/healthz', timeout=5)"]
ENTRYPOINT ["cardcourt"]
CMD ["serve", "--host", "0.0.0.0"]
