# The grading image, with Interlab ready built.
#
#   docker build -t your-account/interlab-grader .

FROM debian:12-slim

COPY tests /tmp/autograder
RUN sh /tmp/autograder/build-kit --install /opt/interlab && rm -rf /tmp/autograder
