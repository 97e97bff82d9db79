FROM python:3.12-slim

# The judge is not on PyPI. Put its wheel beside this file: pip wheel --no-deps PATH_TO_ITS_CLONE
COPY agentic_judge-*.whl /tmp/
RUN python -m venv /opt/judge \
    && /opt/judge/bin/pip install --no-cache-dir /tmp/agentic_judge-*.whl \
    && ln -s /opt/judge/bin/judge /usr/local/bin/judge

WORKDIR /app
COPY sample.txt .
