apiVersion: v1
items:
- apiVersion: v1
  kind: Pod
  metadata:
    creationTimestamp: '2026-12-25T06:29:08Z'
    generation: 1
    labels:
      app: web
      pod-template-hash: 7f769b5977
    name: web-7f769b5977-ksgn6
    namespace: budget
    ownerReferences:
    - apiVersion: apps/v1
      controller: true
      kind: ReplicaSet
      name: web-7f769b5977
      uid: f626ddeb-445e-488a-8ac4-93c7ffcdc62a
    uid: 509a7a90-745a-434d-8c8b-e707aa305cde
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
    - lastTransitionTime: '2026-12-25T06:29:08Z'
      status: 'True'
      type: PodScheduled
    - lastTransitionTime: '2026-12-25T06:29:08Z'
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
          startedAt: '2026-12-25T06:29:08Z'
    phase: Running
    podIP: 10.244.10.9
    startTime: '2026-12-25T06:29:08Z'
- apiVersion: apps/v1
  kind: Deployment
  metadata:
    annotations:
      deployment.kubernetes.io/revision: '1'
    creationTimestamp: '2026-12-25T06:29:08Z'
    generation: 1
    labels:
      app: web
    name: web
    namespace: budget
    uid: 6fea4ece-1ca0-45b9-8c5e-ab2b4cc3d6ee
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
        restartPolicy: Always
  status:
    availableReplicas: 1
    conditions:
    - lastTransitionTime: '2026-12-25T06:29:08Z'
      lastUpdateTime: '2026-12-25T06:29:08Z'
      message: Deployment has minimum availability.
      reason: MinimumReplicasAvailable
      status: 'True'
      type: Available
    - lastTransitionTime: '2026-12-25T06:29:08Z'
      lastUpdateTime: '2026-12-25T06:29:08Z'
      message: ReplicaSet "web-7f769b5977" has successfully progressed.
      reason: NewReplicaSetAvailable
      status: 'True'
      type: Progressing
    observedGeneration: 1
    readyReplicas: 1
    replicas: 1
    updatedReplicas: 1
- apiVersion: apps/v1
  kind: ReplicaSet
  metadata:
    annotations:
      deployment.kubernetes.io/desired-replicas: '1'
      deployment.kubernetes.io/max-replicas: '2'
      deployment.kubernetes.io/revision: '1'
    creationTimestamp: '2026-12-25T06:29:08Z'
    generation: 1
    labels:
      app: web
      pod-template-hash: 7f769b5977
    name: web-7f769b5977
    namespace: budget
    ownerReferences:
    - apiVersion: apps/v1
      controller: true
      kind: Deployment
      name: web
      uid: 6fea4ece-1ca0-45b9-8c5e-ab2b4cc3d6ee
    uid: f626ddeb-445e-488a-8ac4-93c7ffcdc62a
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
- apiVersion: policy/v1
  kind: PodDisruptionBudget
  metadata:
    creationTimestamp: '2026-12-25T06:29:08Z'
    generation: 1
    name: web
    namespace: budget
    uid: f361c5cc-4231-4d88-bf2d-549ef1a67364
  spec:
    minAvailable: 1
    selector:
      matchLabels:
        app: web
  status:
    conditions:
    - lastTransitionTime: '2026-12-25T06:29:08Z'
      message: ''
      observedGeneration: 1
      reason: InsufficientPods
      status: 'False'
      type: DisruptionAllowed
    currentHealthy: 1
    desiredHealthy: 1
    disruptionsAllowed: 0
    expectedPods: 1
    observedGeneration: 1
kind: List
