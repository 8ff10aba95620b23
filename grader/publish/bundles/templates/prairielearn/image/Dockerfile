# Anyone can pull this image, so nothing in this folder is secret: that is all in question/tests.
FROM ubuntu:22.04 AS packages
COPY flockwork/run /tmp/flockwork/run
RUN bash /tmp/flockwork/run packages && rm -r /tmp/flockwork /var/lib/apt/lists/*

FROM packages AS build
COPY . /source
RUN bash /source/install.sh /opt/flockwork

FROM packages
COPY --from=build /opt/flockwork /opt/flockwork
COPY --chmod=755 grade.sh /opt/flockwork/grade.sh
ENTRYPOINT ["/opt/flockwork/grade.sh"]
