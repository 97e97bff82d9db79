# Save as .github/workflows/judge.yml, and fill in JUDGE_SOURCE.
name: judge

on:
  pull_request:
  push:
    branches: [main]

permissions:
  contents: read

jobs:
  judge:
    runs-on: ubuntu-latest
    env:
      # The judge is not on PyPI. Name a clone's folder, or a git URL with a commit.
      JUDGE_SOURCE: git+https://YOUR-HOST/YOUR-COPY-OF/agentic-judge.git@COMMIT
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false

      - uses: actions/setup-python@v6
        with:
          python-version: "3.12"

      - name: Install the judge
        run: pip install "$JUDGE_SOURCE"

      # With the last store in place, only what changed or ended in error is judged.
      - uses: actions/cache/restore@v4
        with:
          path: ${{ runner.temp }}/judged
          key: judge-${{ github.run_id }}-${{ github.run_attempt }}
          restore-keys: judge-

      - name: Judge, and gate on the score
        # Less than the job's own limit, so that what was paid for is still saved.
        timeout-minutes: 300
        env:
          JUDGE_MODEL: ${{ vars.JUDGE_MODEL }}
          JUDGE_BASE_URL: ${{ vars.JUDGE_BASE_URL }}
          JUDGE_API_KEY: ${{ secrets.JUDGE_API_KEY }}
        run: judge suite suite.jsonl --out "$RUNNER_TEMP/judged" --fail-under 0.8

      - uses: actions/cache/save@v4
        if: always()
        with:
          path: ${{ runner.temp }}/judged
          key: judge-${{ github.run_id }}-${{ github.run_attempt }}

      - name: Report
        if: ${{ !cancelled() }}
        run: >-
          judge report "$RUNNER_TEMP/judged"
          --html "$RUNNER_TEMP/report/index.html"
          --junit "$RUNNER_TEMP/report/junit.xml"
          --markdown - >> "$GITHUB_STEP_SUMMARY"

      - uses: actions/upload-artifact@v4
        if: ${{ !cancelled() }}
        with:
          name: judge-report
          path: ${{ runner.temp }}/report
