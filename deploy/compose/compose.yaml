# Two API replicas behind nginx, a worker, and Redis with a volume. docs/operations/containers.md is the guide.
name: spades

# Docker's default driver never rotates a log, so requests would in time fill the disk that Redis is on.
x-logging: &logging
  driver: local

x-spades: &spades
  build: ../..
  environment:
    SPADES_REDIS_URL: ${SPADES_REDIS_URL:-redis://redis:6379}
    SPADES_SECRET_KEY: ${SPADES_SECRET_KEY:?make one with openssl rand -hex 32, and put it in .env}
  # Any other SPADES_* setting.
  env_file:
    - path: .env
      required: false
  read_only: true
  tmpfs: [/tmp]
  cap_drop: [ALL]
  security_opt: ["no-new-privileges:true"]
  restart: unless-stopped
  logging: *logging
  networks: [default, store]
  depends_on:
    redis:
      condition: service_healthy

services:
  proxy:
    # nginx.conf needs 1.27.3 or later.
    image: nginxinc/nginx-unprivileged:1.30-alpine
    ports: ["${LISTEN:-127.0.0.1:8000}:8080"]
    volumes: ["./nginx.conf:/etc/nginx/nginx.conf:ro"]
    ulimits:
      nofile: 65536
    read_only: true
    tmpfs: [/tmp]
    cap_drop: [ALL]
    security_opt: ["no-new-privileges:true"]
    restart: unless-stopped
    logging: *logging
    depends_on:
      api:
        condition: service_healthy

  api:
    <<: *spades
    deploy:
      replicas: 2

  worker:
    <<: *spades
    command: [worker, --host, 0.0.0.0]

  redis:
    image: redis:7.4-alpine
    command: [sh, /usr/local/etc/redis.sh]
    # The script skips the image's own step down from root.
    user: redis
    environment:
      SPADES_REDIS_MAX_MEMORY: ${SPADES_REDIS_MAX_MEMORY:-}
    volumes: ["games:/data", "./redis.sh:/usr/local/etc/redis.sh:ro"]
    healthcheck:
      # Unlike PING, this fails while Redis loads its data.
      test: [CMD, redis-cli, -e, dbsize]
      interval: 5s
      start_period: 2m
    restart: unless-stopped
    logging: *logging
    networks: [store]

networks:
  # Redis has no password, so only the API and the worker can reach it.
  store:
    internal: true

volumes:
  games:
