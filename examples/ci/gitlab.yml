# Add to .gitlab-ci.yml, and fill in JUDGE_SOURCE. JUDGE_MODEL and JUDGE_API_KEY are CI variables.
judge:
  image: python:3.12
  variables:
    JUDGE_SOURCE: git+https://YOUR-HOST/YOUR-COPY-OF/agentic-judge.git@COMMIT
  cache: {key: judge, paths: [judged], when: always}
  before_script:
    - pip install "$JUDGE_SOURCE"
  script:
    - judge suite suite.jsonl --out judged --fail-under 0.8
  after_script:
    - judge report judged --html report/index.html --junit report/junit.xml
  artifacts:
    when: always
    paths: [report]
    reports: {junit: report/junit.xml}
