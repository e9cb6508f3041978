apiVersion: v1
items:
- apiVersion: v1
  kind: Pod
  metadata:
    creationTimestamp: '2026-12-25T06:29:07Z'
    generation: 1
    labels:
      app: web
      pod-template-hash: 7b95c97fc4
    name: web-7b95c97fc4-qvfnd
    namespace: selector
    ownerReferences:
    - apiVersion: apps/v1
      controller: true
      kind: ReplicaSet
      name: web-7b95c97fc4
      uid: 4aa93145-7f3a-4ab7-8aca-5bad66670895
    uid: b7181cef-564f-499c-9e0e-b54f79a297d8
  spec:
    containers:
    - image: registry.example.com/app:1
      name: main
    nodeSelector:
      disktype: premuim
    priority: 0
    restartPolicy: Always
    serviceAccount: default
    serviceAccountName: default
  status:
    conditions:
    - lastTransitionTime: '2026-12-25T06:29:07Z'
      message: '0/1 nodes are available: 1 node(s) didn''t match Pod''s node affinity/selector. no new claims to deallocate, preemption: 0/1 nodes are available: 1 Preemption is not helpful for scheduling.'
      observedGeneration: 1
      reason: Unschedulable
      status: 'False'
      type: PodScheduled
    phase: Pending
- apiVersion: apps/v1
  kind: Deployment
  metadata:
    annotations:
      deployment.kubernetes.io/revision: '1'
    creationTimestamp: '2026-12-25T06:29:07Z'
    generation: 1
    labels:
      app: web
    name: web
    namespace: selector
    uid: f9c919fb-1869-445d-a40d-7e9d84bab7ba
  spec:
    progressDeadlineSeconds: 600
    replicas: 1
    selector:
      matchLabels:
        app: web
    strategy:
      rollingUpdate:
        maxSurge: 25%
        maxUnavailable: 25%
      type: RollingUpdate
    template:
      metadata:
        labels:
          app: web
      spec:
        containers:
        - image: registry.example.com/app:1
          name: main
        nodeSelector:
          disktype: premuim
        restartPolicy: Always
  status:
    conditions:
    - lastTransitionTime: '2026-12-25T06:29:07Z'
      lastUpdateTime: '2026-12-25T06:29:07Z'
      message: Deployment does not have minimum availability.
      reason: MinimumReplicasUnavailable
      status: 'False'
      type: Available
    - lastTransitionTime: '2026-12-25T06:29:07Z'
      lastUpdateTime: '2026-12-25T06:29:08Z'
      message: ReplicaSet "web-7b95c97fc4" is progressing.
      reason: ReplicaSetUpdated
      status: 'True'
      type: Progressing
    observedGeneration: 1
    replicas: 1
    unavailableReplicas: 1
    updatedReplicas: 1
- apiVersion: apps/v1
  kind: ReplicaSet
  metadata:
    annotations:
      deployment.kubernetes.io/desired-replicas: '1'
      deployment.kubernetes.io/max-replicas: '2'
      deployment.kubernetes.io/revision: '1'
    creationTimestamp: '2026-12-25T06:29:07Z'
    generation: 1
    labels:
      app: web
      pod-template-hash: 7b95c97fc4
    name: web-7b95c97fc4
    namespace: selector
    ownerReferences:
    - apiVersion: apps/v1
      controller: true
      kind: Deployment
      name: web
      uid: f9c919fb-1869-445d-a40d-7e9d84bab7ba
    uid: 4aa93145-7f3a-4ab7-8aca-5bad66670895
  spec:
    replicas: 1
    selector:
      matchLabels:
        app: web
        pod-template-hash: 7b95c97fc4
    template:
      metadata:
        labels:
          app: web
          pod-template-hash: 7b95c97fc4
      spec:
        containers:
        - image: registry.example.com/app:1
          name: main
        nodeSelector:
          disktype: premuim
        restartPolicy: Always
  status:
    fullyLabeledReplicas: 1
    observedGeneration: 1
    replicas: 1
- action: Scheduling
  apiVersion: v1
  involvedObject:
    apiVersion: v1
    kind: Pod
    name: web-7b95c97fc4-qvfnd
    namespace: selector
    uid: b7181cef-564f-499c-9e0e-b54f79a297d8
  kind: Event
  message: '0/1 nodes are available: 1 node(s) didn''t match Pod''s node affinity/selector. no new claims to deallocate, preemption: 0/1 nodes are available: 1 Preemption is not helpful for scheduling.'
  metadata:
    creationTimestamp: '2026-12-25T06:29:07Z'
    name: web-7b95c97fc4-qvfnd.18f46b5131e25a26
    namespace: selector
    uid: 66aceb81-9cc5-4cdc-bac7-25c422a13d71
  reason: FailedScheduling
  type: Warning
- apiVersion: v1
  kind: Node
  metadata:
    annotations:
      node.alpha.kubernetes.io/ttl: '0'
    creationTimestamp: '2026-12-25T06:29:05Z'
    labels:
      disktype: premium
      kubernetes.io/hostname: worker-1
      kubernetes.io/os: linux
    name: worker-1
    uid: 21bf4969-729d-437f-b9cb-7b6f6c2c48be
  spec:
    podCIDR: 10.244.10.0/24
    podCIDRs:
    - 10.244.10.0/24
  status:
    addresses:
    - address: 198.51.100.10
      type: InternalIP
    - address: worker-1
      type: Hostname
    allocatable:
      cpu: '4'
      ephemeral-storage: 100Gi
      memory: 16Gi
      pods: '110'
    conditions:
    - lastHeartbeatTime: '2026-12-25T06:34:05Z'
      lastTransitionTime: '2026-12-25T06:29:05Z'
      reason: KubeletReady
      status: 'True'
      type: Ready
kind: List
