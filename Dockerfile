# The dashboard by default; pass `worker` as the command for a worker. See docs/servers.md.
FROM python:3.11-slim-bookworm

ENV PYTHONUNBUFFERED=1 \
    RESEARCH_AGENT_HOME=/data

# The dependencies come first, so that a change to the code does not install them again.
WORKDIR /src
COPY requirements.txt ./
RUN pip install --no-cache-dir --requirement requirements.txt
COPY . ./
RUN pip install --no-cache-dir --no-deps . \
    && useradd --create-home --uid 1000 research \
    && install --directory --owner research --mode 700 /data

USER 1000
WORKDIR /home/research
VOLUME /data
EXPOSE 8501

ENTRYPOINT ["research-agent"]
CMD ["serve", "--host", "0.0.0.0", "--port", "8501", "--no-browser"]
