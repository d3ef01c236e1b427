apiVersion: apps/v1
kind: Deployment
metadata:
  name: aspectrank-ranker
spec:
  replicas: 2
  selector:
    matchLabels: &labels
      app.kubernetes.io/name: aspectrank
      app.kubernetes.io/component: ranker
  template:
    metadata:
      labels: *labels
    spec:
      containers:
        - name: worker
          image: aspectrank
          args: [worker, ranker]
          resources:
            requests: { cpu: 500m, memory: 1Gi }
            limits: { cpu: "2", memory: 2Gi }
