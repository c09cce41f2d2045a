# From the project's root: docker build -f docker/Dockerfile -t planetd .
ARG BASE=debian:12-slim

FROM ${BASE} AS build
WORKDIR /src
COPY .ci/install .ci/install
RUN .ci/install studio deb
COPY . .
RUN make -j"$(nproc)" deb && test -s build/studio.js

FROM ${BASE}
COPY --from=build /src/build/planetd_*.deb /tmp/
RUN apt-get update -qq \
    && DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends /tmp/planetd_*.deb \
    && install -d -o 65532 -g 65532 /var/cache/planetd /var/lib/planetd \
    && rm -rf /tmp/* /var/lib/apt/lists/*
USER 65532:65532
ENV PLANETD_LISTEN=:8080 PLANETD_LOG=json
EXPOSE 8080
HEALTHCHECK --interval=10s --timeout=3s CMD ["planetd", "health"]
ENTRYPOINT ["planetd"]
