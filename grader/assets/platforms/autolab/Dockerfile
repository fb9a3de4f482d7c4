# Adds Interlab, ready built, to the autograding image that your Tango already has.
#
#   docker build -t interlab_autograding --build-arg BASE=autograding_image .

ARG BASE=autograding_image
FROM $BASE

ADD autograde.tar /tmp/
RUN sh /tmp/autograder/build-kit --install /opt/interlab && rm -rf /tmp/autograder
