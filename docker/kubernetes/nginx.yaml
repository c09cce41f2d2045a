apiVersion: apps/v1
kind: Deployment
metadata: { name: nginx }
spec:
  replicas: 2
  strategy:
    rollingUpdate: { maxUnavailable: 0 }
  selector:
    matchLabels: { app: nginx }
  template:
    metadata:
      labels: { app: nginx }
    spec:
      automountServiceAccountToken: false
      # The pause below, the longest job, then the time allowed for sending.
      terminationGracePeriodSeconds: 150
      containers:
        - name: nginx
          image: nginxinc/nginx-unprivileged:1.28-alpine
          command: [nginx, -c, /etc/planetd/nginx.conf, -g, 'daemon off;']
          ports: [{ name: http, containerPort: 8000 }]
          resources:
            requests: { cpu: 200m, memory: 256Mi }
            limits: { memory: 512Mi }
          livenessProbe:
            tcpSocket: { port: http }
          readinessProbe:
            httpGet: { path: /healthz, port: http }
          lifecycle:
            # Time for the service to stop sending clients here. The image is then stopped with
            # SIGQUIT, on which nginx finishes its requests.
            preStop: { exec: { command: [sleep, '10'] } }
          volumeMounts:
            - { name: config, mountPath: /etc/planetd }
            - { name: scratch, mountPath: /tmp }
          securityContext:
            runAsNonRoot: true
            readOnlyRootFilesystem: true
            allowPrivilegeEscalation: false
            capabilities: { drop: [ALL] }
            seccompProfile: { type: RuntimeDefault }
      volumes:
        - name: config
          projected:
            sources: [{ configMap: { name: nginx } }, { secret: { name: keys } }]
        - name: scratch
          emptyDir: { sizeLimit: 6Gi }
---
apiVersion: v1
kind: Service
metadata: { name: front }
spec:
  selector: { app: nginx }
  ports: [{ name: http, port: 80, targetPort: http }]
