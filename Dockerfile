# Interlab on any machine that runs containers. Marks come from the CPU back end.
#
#   docker build -t interlab .
#   docker run --rm -it -v "$PWD:/course" --user "$(id -u):$(id -g)" interlab init
#   docker run --rm -it -v "$PWD:/course" --user "$(id -u):$(id -g)" interlab grade

FROM debian:12-slim

COPY scripts/install-packages scripts/packages.txt /tmp/interlab/scripts/
RUN /tmp/interlab/scripts/install-packages build container && rm -rf /var/lib/apt/lists/*

COPY . /tmp/interlab/
RUN make -C /tmp/interlab -j"$(nproc)" install && rm -rf /tmp/interlab

RUN useradd --create-home --shell /bin/bash learner && install -d -o learner /course
USER learner
# Any user id can write here, whichever --user is given.
ENV XDG_CACHE_HOME=/tmp/cache LANG=C.UTF-8
WORKDIR /course
ENTRYPOINT ["interlab"]
CMD ["--help"]
