apiVersion: v1
kind: Namespace
metadata: { name: planetd }
---
apiVersion: apps/v1
kind: Deployment
metadata: { name: planetd }
spec:
  strategy:
    rollingUpdate: { maxUnavailable: 0 }
  selector:
    matchLabels: { app: planetd }
  template:
    metadata:
      labels: { app: planetd }
      annotations: { prometheus.io/scrape: 'true', prometheus.io/port: '8080' }
    spec:
      # A service's PLANETD_* variables would look like settings.
      enableServiceLinks: false
      automountServiceAccountToken: false
      # The pause below, the longest job, then the time allowed for sending.
      terminationGracePeriodSeconds: 150
      containers:
        - name: planetd
          image: planetd
          ports: [{ name: http, containerPort: 8080 }]
          env:
            - { name: PLANETD_STORE, value: 'postgresql://planetd@postgres/planetd' }
            - { name: PLANETD_STORE_MB, value: '4096' }
            - name: PGPASSWORD
              valueFrom:
                secretKeyRef: { name: store, key: password }
          resources:
            requests: { cpu: '1', memory: 2Gi }
            limits: { cpu: '2', memory: 2Gi }
          livenessProbe:
            httpGet: { path: /healthz, port: http }
            timeoutSeconds: 3
          readinessProbe:
            httpGet: { path: /readyz, port: http }
            periodSeconds: 2
          lifecycle:
            # Time for the cluster's DNS, and then nginx, to see that this replica has gone.
            preStop: { exec: { command: [sleep, '15'] } }
          securityContext:
            runAsNonRoot: true
            readOnlyRootFilesystem: true
            allowPrivilegeEscalation: false
            capabilities: { drop: [ALL] }
            seccompProfile: { type: RuntimeDefault }
---
apiVersion: v1
kind: Service
metadata: { name: replicas }
spec:
  clusterIP: None
  selector: { app: planetd }
  ports: [{ name: http, port: 8080 }]
---
apiVersion: autoscaling/v2
kind: HorizontalPodAutoscaler
metadata: { name: planetd }
spec:
  scaleTargetRef: { apiVersion: apps/v1, kind: Deployment, name: planetd }
  minReplicas: 3
  maxReplicas: 20
  metrics:
    - type: Resource
      resource:
        name: cpu
        target: { type: Utilization, averageUtilization: 80 }
