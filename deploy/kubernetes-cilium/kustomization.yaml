# The base, behind Cilium's Gateway. Name this in your overlay in place of the base.
apiVersion: kustomize.config.k8s.io/v1beta1
kind: Kustomization

resources:
  - ../kubernetes
  - gateway-policy.yaml
