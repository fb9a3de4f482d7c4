# Grades a student's repository at each push. Save it there as .github/workflows/grade.yml.
#
# If the repository is not itself a copy of the kit, set its Actions variable INTERLAB_KIT to the
# git address of one. INTERLAB_ONLY, such as "1-nearest,2-linear", limits what is graded.
# The student can edit this file, so its marks are feedback, not grades of record.

name: Grade

on: [push, workflow_dispatch]

permissions:
  contents: read

jobs:
  grade:
    runs-on: ubuntu-latest
    timeout-minutes: 20
    env:
      INTERLAB_KIT: ${{ vars.INTERLAB_KIT }}
      INTERLAB_ONLY: ${{ vars.INTERLAB_ONLY }}
    steps:
      - uses: actions/checkout@v4

      - name: Build the kit
        shell: bash
        run: |
          git clone --quiet "${INTERLAB_KIT:-.}" "$RUNNER_TEMP/kit"
          cd "$RUNNER_TEMP/kit"
          if [ ! -f starter/include/interlab.h ]; then
            echo "::error::Set the Actions variable INTERLAB_KIT to the git address of the kit."
            exit 1
          fi
          scripts/install-packages build
          make -j"$(nproc)"

      - name: Grade
        shell: bash
        run: |
          answers=.
          if [ -d chapters ]; then answers=chapters; fi
          if [ -d work ]; then answers=work; fi
          status=0
          "$RUNNER_TEMP/kit/interlab" grade "$answers" ${INTERLAB_ONLY:+--only "$INTERLAB_ONLY"} \
            --html "$RUNNER_TEMP/report.html" | tee "$RUNNER_TEMP/marks.txt" || status=$?
          sed 's/^/    /' "$RUNNER_TEMP/marks.txt" >> "$GITHUB_STEP_SUMMARY"
          exit "$status"

      - uses: actions/upload-artifact@v4
        if: ${{ !cancelled() }}
        with:
          name: report
          path: ${{ runner.temp }}/report.html
