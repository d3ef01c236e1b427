apiVersion: apps/v1
kind: Deployment
metadata:
  name: aspectrank-api
spec:
  replicas: 2
  selector:
    matchLabels: &labels
      app.kubernetes.io/name: aspectrank
      app.kubernetes.io/component: api
  template:
    metadata:
      labels: *labels
    spec:
      containers:
        - name: worker
          image: aspectrank
          args: [worker, api]
          resources:
            requests: { cpu: 250m, memory: 512Mi }
            limits: { cpu: "2", memory: 2Gi }
---
apiVersion: v1
kind: Service
metadata:
  name: aspectrank-api
spec:
  selector:
    app.kubernetes.io/name: aspectrank
    app.kubernetes.io/component: api
  ports:
    - name: http
      port: 7420
      targetPort: http
