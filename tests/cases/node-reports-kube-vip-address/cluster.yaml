apiVersion: v1
items:
- apiVersion: v1
  kind: Node
  metadata:
    annotations: {}
    creationTimestamp: '2024-03-01T00:00:00Z'
    name: cp-1
    uid: u-cp-1
  spec:
    taints: &id001 []
  status:
    addresses:
    - address: 10.20.0.10
      type: InternalIP
    - address: cp-1
      type: Hostname
    conditions:
    - lastHeartbeatTime: '2024-06-03T10:00:00Z'
      lastTransitionTime: '2024-06-03T09:01:00Z'
      message: ok
      reason: KubeletReady
      status: 'True'
      type: Ready
    nodeInfo:
      containerRuntimeVersion: containerd://1.7.2
      kubeletVersion: v1.29.3
- apiVersion: v1
  kind: Node
  metadata:
    annotations: {}
    creationTimestamp: '2024-03-01T00:00:00Z'
    name: worker-1
    uid: u-worker-1
  spec:
    taints: *id001
  status:
    addresses:
    - address: 10.20.0.5
      type: InternalIP
    - address: worker-1
      type: Hostname
    conditions:
    - lastHeartbeatTime: '2024-06-03T10:00:00Z'
      lastTransitionTime: '2024-06-03T09:01:00Z'
      message: ok
      reason: KubeletReady
      status: 'True'
      type: Ready
    nodeInfo:
      containerRuntimeVersion: containerd://1.7.2
      kubeletVersion: v1.29.3
- apiVersion: v1
  kind: Pod
  metadata:
    name: kube-vip-worker-1
    namespace: kube-system
  spec:
    containers:
    - env:
      - name: address
        value: 10.20.0.5
      image: registry.example.com/kube-vip:v0.6.4
      name: kube-vip
    hostNetwork: true
    nodeName: worker-1
  status:
    phase: Running
kind: List
