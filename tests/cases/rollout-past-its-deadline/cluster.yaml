apiVersion: v1
items:
- apiVersion: v1
  kind: Pod
  metadata:
    creationTimestamp: '2026-12-25T06:29:05Z'
    generation: 1
    labels:
      app: web
      pod-template-hash: 7f769b5977
    name: web-7f769b5977-p5lxx
    namespace: stuck
    ownerReferences:
    - apiVersion: apps/v1
      controller: true
      kind: ReplicaSet
      name: web-7f769b5977
      uid: 674826d7-8c6d-4a36-a257-a1fc031eeaf7
    uid: dfca64fe-22fd-461d-b6d4-9f44b3ebc0f0
  spec:
    containers:
    - image: registry.example.com/app:1
      name: main
    nodeName: worker-1
    priority: 0
    restartPolicy: Always
    serviceAccount: default
    serviceAccountName: default
  status:
    conditions:
    - lastTransitionTime: '2026-12-25T06:29:05Z'
      status: 'True'
      type: PodScheduled
    - lastTransitionTime: '2026-12-25T06:29:05Z'
      status: 'True'
      type: Ready
    containerStatuses:
    - image: registry.example.com/app:1
      name: main
      ready: true
      restartCount: 0
      started: true
      state:
        running:
          startedAt: '2026-12-25T06:29:05Z'
    phase: Running
    podIP: 10.244.10.2
    startTime: '2026-12-25T06:29:05Z'
- apiVersion: v1
  kind: Pod
  metadata:
    creationTimestamp: '2026-12-25T06:29:05Z'
    generation: 1
    labels:
      app: web
      pod-template-hash: d895b7444
    name: web-d895b7444-27tfw
    namespace: stuck
    ownerReferences:
    - apiVersion: apps/v1
      controller: true
      kind: ReplicaSet
      name: web-d895b7444
      uid: 691faac0-dc91-4b93-8c51-3a675069cf0b
    uid: 06cf9ae7-f446-493c-b535-995b5f9ec151
  spec:
    containers:
    - image: registry.example.com/unready:1
      name: main
    nodeName: worker-1
    priority: 0
    restartPolicy: Always
    serviceAccount: default
    serviceAccountName: default
  status:
    conditions:
    - lastTransitionTime: '2026-12-25T06:29:06Z'
      status: 'True'
      type: PodScheduled
    - lastTransitionTime: '2026-12-25T06:29:06Z'
      reason: ContainersNotReady
      status: 'False'
      type: Ready
    containerStatuses:
    - image: registry.example.com/unready:1
      name: main
      ready: false
      restartCount: 0
      started: true
      state:
        running:
          startedAt: '2026-12-25T06:29:06Z'
    phase: Running
    podIP: 10.244.10.3
    startTime: '2026-12-25T06:29:06Z'
- apiVersion: apps/v1
  kind: Deployment
  metadata:
    annotations:
      deployment.kubernetes.io/revision: '2'
    creationTimestamp: '2026-12-25T06:29:05Z'
    generation: 2
    labels:
      app: web
    name: web
    namespace: stuck
    uid: 06362938-8fca-464c-bf89-f34da38dd36a
  spec:
    progressDeadlineSeconds: 1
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
        - image: registry.example.com/unready:1
          name: main
        restartPolicy: Always
  status:
    availableReplicas: 1
    conditions:
    - lastTransitionTime: '2026-12-25T06:29:05Z'
      lastUpdateTime: '2026-12-25T06:29:05Z'
      message: Deployment has minimum availability.
      reason: MinimumReplicasAvailable
      status: 'True'
      type: Available
    - lastTransitionTime: '2026-12-25T06:29:07Z'
      lastUpdateTime: '2026-12-25T06:29:07Z'
      message: ReplicaSet "web-d895b7444" has timed out progressing.
      reason: ProgressDeadlineExceeded
      status: 'False'
      type: Progressing
    observedGeneration: 2
    readyReplicas: 1
    replicas: 2
    unavailableReplicas: 1
    updatedReplicas: 1
- apiVersion: apps/v1
  kind: ReplicaSet
  metadata:
    annotations:
      deployment.kubernetes.io/desired-replicas: '1'
      deployment.kubernetes.io/max-replicas: '2'
      deployment.kubernetes.io/revision: '1'
    creationTimestamp: '2026-12-25T06:29:05Z'
    generation: 1
    labels:
      app: web
      pod-template-hash: 7f769b5977
    name: web-7f769b5977
    namespace: stuck
    ownerReferences:
    - apiVersion: apps/v1
      controller: true
      kind: Deployment
      name: web
      uid: 06362938-8fca-464c-bf89-f34da38dd36a
    uid: 674826d7-8c6d-4a36-a257-a1fc031eeaf7
  spec:
    replicas: 1
    selector:
      matchLabels:
        app: web
        pod-template-hash: 7f769b5977
    template:
      metadata:
        labels:
          app: web
          pod-template-hash: 7f769b5977
      spec:
        containers:
        - image: registry.example.com/app:1
          name: main
        restartPolicy: Always
  status:
    availableReplicas: 1
    fullyLabeledReplicas: 1
    observedGeneration: 1
    readyReplicas: 1
    replicas: 1
- apiVersion: apps/v1
  kind: ReplicaSet
  metadata:
    annotations:
      deployment.kubernetes.io/desired-replicas: '1'
      deployment.kubernetes.io/max-replicas: '2'
      deployment.kubernetes.io/revision: '2'
    creationTimestamp: '2026-12-25T06:29:05Z'
    generation: 1
    labels:
      app: web
      pod-template-hash: d895b7444
    name: web-d895b7444
    namespace: stuck
    ownerReferences:
    - apiVersion: apps/v1
      controller: true
      kind: Deployment
      name: web
      uid: 06362938-8fca-464c-bf89-f34da38dd36a
    uid: 691faac0-dc91-4b93-8c51-3a675069cf0b
  spec:
    replicas: 1
    selector:
      matchLabels:
        app: web
        pod-template-hash: d895b7444
    template:
      metadata:
        labels:
          app: web
          pod-template-hash: d895b7444
      spec:
        containers:
        - image: registry.example.com/unready:1
          name: main
        restartPolicy: Always
  status:
    fullyLabeledReplicas: 1
    observedGeneration: 1
    replicas: 1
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
