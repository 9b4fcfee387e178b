# A base for your overlay, which names the image and the namespace. docs/operations/kubernetes.md is the guide.
# It needs a Redis, and a Secret named `spades` with SPADES_REDIS_URL and SPADES_SECRET_KEY.
apiVersion: kustomize.config.k8s.io/v1beta1
kind: Kustomization

resources:
  - api.yaml
  - worker.yaml
  - network-policy.yaml

labels:
  - pairs:
      app.kubernetes.io/name: spades
    includeSelectors: true

images:
  - name: spades
    newTag: 1.3.0

# A change here gives the ConfigMap a new name, which rolls the pods.
configMapGenerator:
  - name: spades
    literals:
      - SPADES_METRICS_PORT=9090

patches:
  - path: every-pod.yaml
    target:
      kind: Deployment
