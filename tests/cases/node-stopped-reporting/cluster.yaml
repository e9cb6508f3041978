apiVersion: v1
items:
- apiVersion: v1
  kind: Node
  metadata:
    creationTimestamp: '2026-03-01T11:00:00Z'
    name: worker-1
    uid: uid-Node--worker-1
  status:
    addresses:
    - address: 192.0.2.11
      type: InternalIP
    conditions:
    - lastTransitionTime: '2026-03-01T11:00:00Z'
      reason: SomeReason
      status: Unknown
      type: Ready
    nodeInfo:
      kubeletVersion: v1.34.3
- apiVersion: v1
  kind: Node
  metadata:
    creationTimestamp: '2026-03-01T11:00:00Z'
    name: worker-2
    uid: uid-Node--worker-2
  status:
    addresses:
    - address: 192.0.2.12
      type: InternalIP
    conditions:
    - lastTransitionTime: '2026-03-01T12:00:00Z'
      reason: SomeReason
      status: 'True'
      type: Ready
    nodeInfo:
      kubeletVersion: v1.34.3
kind: List
