# Name your image, Kafka and Redis here, create the secret as docs/kafka.md shows, and `kubectl apply -k deploy`.
apiVersion: kustomize.config.k8s.io/v1beta1
kind: Kustomization

images:
  - name: aspectrank
    newName: registry.example.com/aspectrank
    newTag: 0.1.0

configMapGenerator:
  - name: aspectrank
    literals:
      - ASPECTRANK_KAFKA=kafka:9092
      - ASPECTRANK_REDIS=redis://redis:6379
      - ASPECTRANK_HOST=0.0.0.0
      - ASPECTRANK_PORT=7420

resources:
  - analyzer.yaml
  - ranker.yaml
  - api.yaml

patches:
  - path: worker.patch.yaml
    target:
      kind: Deployment
