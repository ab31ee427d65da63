# docker compose up                                   starts Muster on 127.0.0.1:4545
# MUSTER_HOST=0.0.0.0 docker compose up               lets other machines in
# MUSTER_GAMES=./my-games docker compose up           adds the games in a folder of jars
# docker compose exec gateway cat /data/admin-token   prints the operator token

x-hardened: &hardened
  read_only: true
  cap_drop: [ALL]
  security_opt: ["no-new-privileges:true"]

x-muster: &muster
  <<: *hardened
  build: .
  restart: unless-stopped
  # Draining takes up to 10 s.
  stop_grace_period: 15s
  environment:
    MUSTER_REDIS: redis://redis:6379
    MUSTER_REDIS_PASSWORD_FILE: /secrets/redis-password
    # Passed on if they are set.
    MUSTER_ADMIN_TOKEN:
    MUSTER_APPS:
    MUSTER_PLAYGROUND:
    MUSTER_TRUSTED_PROXIES:
    MUSTER_LOG_FORMAT:
  # Netty unpacks its native library into /tmp.
  tmpfs: ["/tmp:exec"]
  volumes: ["secrets:/secrets:ro"]
  depends_on:
    redis: { condition: service_healthy }

services:
  gateway:
    <<: *muster
    command: [up, --only, gateway]
    tmpfs: ["/tmp:exec", "/data:uid=10001,mode=0700"]
    ports:
      - "${MUSTER_HOST:-127.0.0.1}:${MUSTER_PORT:-4545}:4545/tcp"
      - "${MUSTER_HOST:-127.0.0.1}:${MUSTER_PORT:-4545}:4545/udp"
    healthcheck:
      test: [CMD, /opt/muster/libexec/healthy, "4545", /readyz]

  auth:
    <<: *muster
    command: [up, --only, auth]

  lobby:
    <<: *muster
    command: [up, --only, lobby]

  realtime:
    <<: *muster
    command: [up, --only, realtime]

  turn:
    <<: *muster
    command: [up, --only, turn, --games, /games]
    volumes: ["secrets:/secrets:ro", "${MUSTER_GAMES:-games}:/games:ro"]

  redis:
    <<: *hardened
    image: redis:8
    user: redis
    restart: unless-stopped
    entrypoint:
      [
        redis-server,
        /secrets/redis.conf,
        --dir,
        /data,
        --appendonly,
        "yes",
        --appendfsync,
        always,
        --save,
        "",
      ]
    command: []
    volumes: ["redis:/data", "secrets:/secrets:ro"]
    healthcheck:
      test:
        [CMD-SHELL, "REDISCLI_AUTH=$$(cat /secrets/redis-password) redis-cli ping | grep -q PONG"]
      interval: 2s
      retries: 60
    depends_on:
      secrets: { condition: service_completed_successfully }

  # Runs once, to generate Redis's password.
  secrets:
    <<: *hardened
    build: .
    network_mode: none
    working_dir: /secrets
    entrypoint:
      - bash
      - -ec
      - |
        [ -s redis-password ] || od -An -tx1 -N32 /dev/urandom | tr -d ' \n' >redis-password
        echo "requirepass $$(cat redis-password)" >redis.conf
    healthcheck: { disable: true }
    volumes: ["secrets:/secrets"]

volumes:
  games:
  redis:
  secrets:
