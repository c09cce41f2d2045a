# docker compose -f docker/compose.yaml up --build, then http://127.0.0.1:8080
name: planetd
x-replica: &replica
  image: planetd
  pull_policy: never
  environment: { PLANETD_STORE: /var/lib/planetd }
  volumes: ['saved:/var/lib/planetd']
  read_only: true
  cap_drop: [ALL]
  restart: unless-stopped
  stop_grace_period: 135s
  deploy:
    resources:
      limits: { cpus: '2', memory: 2g }
services:
  # nginx shares worlds out by these names: nginx/replicas.conf lists them too.
  planetd-1:
    <<: *replica
    build:
      context: ..
      dockerfile: docker/Dockerfile
  planetd-2: *replica
  planetd-3: *replica
  nginx:
    image: nginxinc/nginx-unprivileged:1.28-alpine
    command: [nginx, -c, /etc/planetd/nginx.conf, -g, 'daemon off;']
    volumes: ['./nginx:/etc/planetd:ro']
    ports: ['127.0.0.1:8080:8000']
    cap_drop: [ALL]
    restart: unless-stopped
    stop_signal: SIGQUIT
    stop_grace_period: 135s
    depends_on:
      planetd-1: { condition: service_healthy }
      planetd-2: { condition: service_healthy }
      planetd-3: { condition: service_healthy }
volumes:
  # Users' saved planets, which the replicas share. `down --volumes` deletes them.
  saved:
