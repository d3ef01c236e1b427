apiVersion: apps/v1
kind: Deployment
metadata:
  name: aspectrank-analyzer
spec:
  replicas: 2
  selector:
    matchLabels: &labels
      app.kubernetes.io/name: aspectrank
      app.kubernetes.io/component: analyzer
  template:
    metadata:
      labels: *labels
    spec:
      containers:
        - name: worker
          image: aspectrank
          args: [worker, analyzer, --threads, "2"]
          resources:
            requests: { cpu: "2", memory: 512Mi }
            limits: { cpu: "2", memory: 1Gi }
