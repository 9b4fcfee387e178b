# The base, behind GKE's global external Gateway. Name this in your overlay in place of the base.
apiVersion: kustomize.config.k8s.io/v1beta1
kind: Kustomization

resources:
  - ../kubernetes
  - balancer.yaml

configMapGenerator:
  - name: spades
    behavior: merge
    literals:
      # The balancer calls from a public address, and appends its own after the client's.
      - SPADES_TRUSTED_PROXIES=2
      # It keeps an idle connection for 600 s.
      - SPADES_KEEP_ALIVE_SECONDS=620

patches:
  # Its proxies and health checks are in no namespace. For a regional Gateway, add its proxy-only subnet.
  - target: {kind: NetworkPolicy, name: spades-api}
    patch: |
      - op: replace
        path: /spec/ingress/0/from
        value:
          - ipBlock: {cidr: 35.191.0.0/16}
          - ipBlock: {cidr: 130.211.0.0/22}
