# One broker, one Redis and the three roles, reachable from this machine only. See docs/kafka.md.
name: aspectrank

x-environment: &environment
  ASPECTRANK_KAFKA: kafka:19092
  ASPECTRANK_REDIS: redis://redis:6379
  ASPECTRANK_PORT: "7420"

x-worker: &worker
  build: .
  init: true
  read_only: true
  cap_drop: [ALL]
  restart: unless-stopped
  stop_grace_period: 60s
  environment: *environment
  depends_on:
    kafka: { condition: service_healthy }
    redis: { condition: service_healthy }
  healthcheck:
    test: [CMD, node, -e, "fetch('http://127.0.0.1:7420/readyz').then(({ ok }) => process.exit(ok ? 0 : 1))"]
    interval: 15s
    start_period: 30s

services:
  analyzer:
    <<: *worker
    command: [worker, analyzer]

  ranker:
    <<: *worker
    command: [worker, ranker]

  api:
    <<: *worker
    command: [worker, api]
    ports: ["127.0.0.1:7420:7420"]
    environment:
      <<: *environment
      ASPECTRANK_HOST: 0.0.0.0
      ASPECTRANK_WRITE_TOKEN: ${ASPECTRANK_TOKEN:?set it to a secret of your choice}

  kafka:
    image: apache/kafka:4.1.2
    restart: unless-stopped
    ports: ["127.0.0.1:9092:9092"]
    volumes: ["kafka:/var/lib/kafka/data"]
    environment:
      KAFKA_NODE_ID: "1"
      KAFKA_PROCESS_ROLES: broker,controller
      KAFKA_CONTROLLER_QUORUM_VOTERS: 1@localhost:9093
      KAFKA_CONTROLLER_LISTENER_NAMES: CONTROLLER
      KAFKA_LISTENERS: HOST://:9092,INTERNAL://:19092,CONTROLLER://localhost:9093
      KAFKA_ADVERTISED_LISTENERS: HOST://127.0.0.1:9092,INTERNAL://kafka:19092
      KAFKA_LISTENER_SECURITY_PROTOCOL_MAP: HOST:PLAINTEXT,INTERNAL:PLAINTEXT,CONTROLLER:PLAINTEXT
      KAFKA_INTER_BROKER_LISTENER_NAME: INTERNAL
      KAFKA_LOG_DIRS: /var/lib/kafka/data
      KAFKA_AUTO_CREATE_TOPICS_ENABLE: "false"
      KAFKA_OFFSETS_TOPIC_REPLICATION_FACTOR: "1"
      KAFKA_TRANSACTION_STATE_LOG_REPLICATION_FACTOR: "1"
      KAFKA_TRANSACTION_STATE_LOG_MIN_ISR: "1"
      KAFKA_GROUP_INITIAL_REBALANCE_DELAY_MS: "0"
    healthcheck:
      test: [CMD, /opt/kafka/bin/kafka-broker-api-versions.sh, --bootstrap-server, "kafka:19092"]
      interval: 15s
      timeout: 15s
      start_period: 60s

  redis:
    image: redis:8
    restart: unless-stopped
    command: [redis-server, --appendonly, "yes", --maxmemory-policy, noeviction]
    ports: ["127.0.0.1:6379:6379"]
    volumes: ["redis:/data"]
    healthcheck:
      test: [CMD, redis-cli, ping]
      interval: 5s

volumes:
  kafka:
  redis:
