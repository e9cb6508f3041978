apiVersion: v1
kind: List
items:
- kind: Node
  apiVersion: v1
  metadata:
    name: worker-1
    uid: f721fc97-b25c-423e-86fc-e62e0e9ebc5a
    resourceVersion: '305'
    creationTimestamp: '2026-12-25T06:31:49Z'
    labels:
      kubernetes.io/hostname: worker-1
      kubernetes.io/os: linux
    annotations:
      node.alpha.kubernetes.io/ttl: '0'
      kubectl-fixit/run: 20261225-063154-70c0b9
  spec:
    podCIDR: 10.244.11.0/24
    podCIDRs:
    - 10.244.11.0/24
    unschedulable: true
  status:
    conditions:
    - type: Ready
      status: 'True'
      lastHeartbeatTime: '2026-12-25T07:31:00Z'
      lastTransitionTime: '2026-12-25T06:31:49Z'
      reason: KubeletReady
    addresses:
    - type: InternalIP
      address: 198.51.100.11
    - type: Hostname
      address: worker-1
- apiVersion: v1
  kind: Pod
  metadata:
    name: bare
    namespace: monitoring
  spec:
    nodeName: worker-1
    containers:
    - name: main
      image: registry.example.com/app:1
  status:
    phase: Running
    conditions:
    - type: Ready
      status: 'True'
- apiVersion: v1
  kind: Service
  metadata:
    name: kubernetes
    namespace: default
  spec:
    clusterIP: 10.96.0.1
    ports:
    - name: https
      port: 443
