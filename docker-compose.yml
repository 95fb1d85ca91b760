# Redis, PostgreSQL, two nodes and a reverse proxy.
# docs/hosts/deploy.md has the settings, which go in .env.
name: hopstar

x-service: &service
  restart: unless-stopped
  logging:
    driver: local

x-node: &node
  <<: *service
  build: .
  init: true
  cap_drop: [ALL]
  # A node drains within 5 s.
  stop_grace_period: 10s
  depends_on:
    redis:
      condition: service_healthy
    # Games go on without the archive, so a node does not wait until it is healthy.
    postgres:
      condition: service_started
  environment:
    HOPSTAR_REDIS: redis://redis:6379
    HOPSTAR_DATABASE: postgresql://hopstar@postgres:5432/hopstar
    # Outside the URL, a password needs no escaping.
    PGPASSWORD: &password ${HOPSTAR_POSTGRES_PASSWORD:-hopstar}
    HOPSTAR_PUBLIC_URL: ${HOPSTAR_PUBLIC_URL:-${HOPSTAR_DOMAIN:+https://${HOPSTAR_DOMAIN}}}
    # Docker picks its network from these. Nodes are not published, and Caddy replaces any
    # X-Forwarded-For that a client sends.
    HOPSTAR_TRUSTED_PROXY: 10.0.0.0/8,172.16.0.0/12,192.168.0.0/16
    HOPSTAR_METRICS_HOST: 0.0.0.0
    HOPSTAR_METRICS_PORT: "9765"
    HOPSTAR_LIMIT: ${HOPSTAR_LIMIT:-}

services:
  redis:
    <<: *service
    image: redis:8-alpine
    command: redis-server --appendonly yes --appendfsync always --maxmemory-policy noeviction
    volumes:
      - rooms:/data
    healthcheck:
      # While it loads its file, Redis answers with an error but redis-cli still succeeds.
      test: redis-cli ping | grep -q PONG
      interval: 2s
      timeout: 3s
      retries: 5
      start_period: 2m

  postgres:
    <<: *service
    # Another major version cannot read this one's volume. docs/hosts/backups.md has the way across.
    image: postgres:17-alpine
    shm_size: 128mb
    environment:
      POSTGRES_USER: hopstar
      POSTGRES_DB: hopstar
      POSTGRES_PASSWORD: *password
    volumes:
      - archive:/var/lib/postgresql/data
    healthcheck:
      # By TCP, as the image's first start runs a temporary server that has only a Unix socket.
      test: pg_isready --quiet --host 127.0.0.1 --username hopstar
      interval: 2s
      timeout: 3s
      retries: 5
      start_period: 2m

  node1: *node
  node2: *node

  proxy:
    <<: *service
    image: caddy:2-alpine
    depends_on:
      node1:
        condition: service_healthy
      node2:
        condition: service_healthy
    environment:
      HOPSTAR_SITE: ${HOPSTAR_DOMAIN:-:80}
      HOPSTAR_NODES: node1:8765 node2:8765
    networks: [border, default]
    ports:
      - ${HOPSTAR_HTTP_PORT:-80}:80
      - ${HOPSTAR_HTTPS_PORT:-443}:443
    volumes:
      - ./deploy/Caddyfile:/etc/caddy/Caddyfile:ro
      - certificates:/data
    healthcheck:
      test: wget -q -O /dev/null http://127.0.0.1:2019/config/
      interval: 10s
      timeout: 3s

networks:
  # With no IPv6 here, Docker would relay IPv6 visitors from its own address, and they would share
  # one address's limits. Only the proxy is on it, so the nodes still see the proxy by IPv4.
  border:
    enable_ipv6: ${HOPSTAR_IPV6:-true}
    ipam:
      config:
        # Engines before version 27 choose no IPv6 subnet by themselves.
        - subnet: ${HOPSTAR_IPV6_SUBNET:-fd5e:8c1b:27a4::/64}

volumes:
  rooms:
  archive:
  certificates:
