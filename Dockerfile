FROM python:3.13-slim AS build
WORKDIR /source
RUN python -m venv /opt/hopstar
COPY requirements/run.txt requirements/
RUN /opt/hopstar/bin/pip install --no-cache-dir --no-deps --requirement requirements/run.txt
COPY . .
RUN /opt/hopstar/bin/pip install --no-cache-dir --no-deps --no-build-isolation .
RUN apt-get update && apt-get install --yes --no-install-recommends npm
RUN /opt/hopstar/bin/hopstar offline install --offline-runtime /opt/hopstar/offline

FROM python:3.13-slim
RUN useradd --uid 10001 --create-home hopstar && install -d -o hopstar /data
COPY --from=build /opt/hopstar /opt/hopstar
# `container` keeps the container's own address out of invitations, under any runtime.
ENV PATH=/opt/hopstar/bin:$PATH \
    container=oci \
    HOPSTAR_HOST=0.0.0.0 \
    HOPSTAR_PORT=8765 \
    HOPSTAR_DATA=/data \
    HOPSTAR_OFFLINE_RUNTIME=/opt/hopstar/offline
USER 10001
EXPOSE 8765
HEALTHCHECK --interval=5s --timeout=3s --start-period=10s CMD ["python", "-c", "import http.client, os, sys; c = http.client.HTTPConnection('127.0.0.1', int(os.environ['HOPSTAR_PORT'])); c.request('GET', '/readyz'); sys.exit(c.getresponse().status != 200)"]
ENTRYPOINT ["hopstar"]
CMD ["serve"]
