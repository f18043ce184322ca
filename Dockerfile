FROM python:3.12-slim

COPY . /src
RUN pip install --no-cache-dir "/src[bench]"
# A Space runs as user 1000, and OpenEnv's validator as yet another.
RUN useradd --create-home --uid 1000 tbenv && chmod 755 /home/tbenv

USER tbenv
WORKDIR /home/tbenv
EXPOSE 8000
HEALTHCHECK --start-period=60s \
    CMD ["python", "-c", "import urllib.request as r; r.urlopen('http://127.0.0.1:8000/health')"]

# The server refuses to start without TBENV_TOKEN or --allow-unauthenticated.
ENTRYPOINT ["tbenv", "serve", "--host", "0.0.0.0", "--port", "8000"]
