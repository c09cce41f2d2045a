# docker compose -f docker/compose.yaml up --build, then http://127.0.0.1:8080
name: planetd
services:
  planetd:
    image: planetd
    build:
      context: ..
      dockerfile: docker/Dockerfile
    environment: { PLANETD_STORE: /var/lib/planetd }
    volumes: ['saved:/var/lib/planetd']
    read_only: true
    cap_drop: [ALL]
    restart: unless-stopped
    stop_grace_period: 135s
    deploy:
      replicas: 3
      resources:
        limits: { cpus: '2', memory: 2g }
  nginx:
    image: nginxinc/nginx-unprivileged:1.28-alpine
    command: [nginx, -c, /etc/planetd/nginx.conf, -g, 'daemon off;']
    volumes: ['./nginx:/etc/planetd:ro']
    ports: ['127.0.0.1:8080:8000']
    cap_drop: [ALL]
    restart: unless-stopped
    depends_on:
      planetd: { condition: service_healthy }
volumes:
  # Users' saved planets, which the replicas share. `down --volumes` deletes them.
  saved:
