# kubectl apply -k docker, once `images` names where you pushed the image.
apiVersion: kustomize.config.k8s.io/v1beta1
kind: Kustomization
namespace: planetd
resources: [kubernetes/planetd.yaml, kubernetes/postgres.yaml, kubernetes/nginx.yaml]
images:
  - { name: planetd, newName: planetd, newTag: '1.1.0' }
configMapGenerator:
  - name: nginx
    files: [nginx/nginx.conf, kubernetes/replicas.conf]
secretGenerator:
  - name: keys
    files: [nginx/keys.conf]
  # The database takes this password when it first starts: change it before then.
  - name: store
    literals: [password=change-me]
