apiVersion: v1
items:
- apiVersion: v1
  kind: Pod
  metadata:
    creationTimestamp: '2026-12-25T06:29:07Z'
    generation: 1
    labels:
      app: web
      pod-template-hash: 6f8d76957b
    name: web-6f8d76957b-9gmqx
    namespace: quota
    ownerReferences:
    - apiVersion: apps/v1
      controller: true
      kind: ReplicaSet
      name: web-6f8d76957b
      uid: 42c22e76-44db-464a-b44d-9b0b4b6c310a
    uid: 9714b03c-976f-4cd2-acb6-957189af5834
  spec:
    containers:
    - image: registry.example.com/app:1
      name: main
      resources:
        requests:
          cpu: 500m
    nodeName: worker-1
    priority: 0
    restartPolicy: Always
    serviceAccount: default
    serviceAccountName: default
  status:
    conditions:
    - lastTransitionTime: '2026-12-25T06:29:07Z'
      status: 'True'
      type: PodScheduled
    - lastTransitionTime: '2026-12-25T06:29:07Z'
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
          startedAt: '2026-12-25T06:29:07Z'
    phase: Running
    podIP: 10.244.10.8
    startTime: '2026-12-25T06:29:07Z'
- apiVersion: v1
  kind: Pod
  metadata:
    creationTimestamp: '2026-12-25T06:29:07Z'
    generation: 1
    labels:
      app: web
      pod-template-hash: 6f8d76957b
    name: web-6f8d76957b-dmf99
    namespace: quota
    ownerReferences:
    - apiVersion: apps/v1
      controller: true
      kind: ReplicaSet
      name: web-6f8d76957b
      uid: 42c22e76-44db-464a-b44d-9b0b4b6c310a
    uid: b38dbbbe-a767-45f1-bc0f-70f90c444def
  spec:
    containers:
    - image: registry.example.com/app:1
      name: main
      resources:
        requests:
          cpu: 500m
    nodeName: worker-1
    priority: 0
    restartPolicy: Always
    serviceAccount: default
    serviceAccountName: default
  status:
    conditions:
    - lastTransitionTime: '2026-12-25T06:29:07Z'
      status: 'True'
      type: PodScheduled
    - lastTransitionTime: '2026-12-25T06:29:07Z'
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
          startedAt: '2026-12-25T06:29:07Z'
    phase: Running
    podIP: 10.244.10.7
    startTime: '2026-12-25T06:29:07Z'
- apiVersion: apps/v1
  kind: Deployment
  metadata:
    annotations:
      deployment.kubernetes.io/revision: '1'
    creationTimestamp: '2026-12-25T06:29:06Z'
    generation: 1
    labels:
      app: web
    name: web
    namespace: quota
    uid: d0c668e1-02dd-4488-b3b9-34fa4055bf01
  spec:
    progressDeadlineSeconds: 600
    replicas: 3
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
          resources:
            requests:
              cpu: 500m
        restartPolicy: Always
  status:
    availableReplicas: 2
    conditions:
    - lastTransitionTime: '2026-12-25T06:29:07Z'
      lastUpdateTime: '2026-12-25T06:29:07Z'
      message: Deployment does not have minimum availability.
      reason: MinimumReplicasUnavailable
      status: 'False'
      type: Available
    - lastTransitionTime: '2026-12-25T06:29:07Z'
      lastUpdateTime: '2026-12-25T06:29:07Z'
      message: 'pods "web-6f8d76957b-vlp8n" is forbidden: exceeded quota: team, requested: requests.cpu=500m, used: requests.cpu=1, limited: requests.cpu=1'
      reason: FailedCreate
      status: 'True'
      type: ReplicaFailure
    - lastTransitionTime: '2026-12-25T06:29:07Z'
      lastUpdateTime: '2026-12-25T06:29:07Z'
      message: ReplicaSet "web-6f8d76957b" is progressing.
      reason: ReplicaSetUpdated
      status: 'True'
      type: Progressing
    observedGeneration: 1
    readyReplicas: 2
    replicas: 2
    unavailableReplicas: 1
    updatedReplicas: 2
- apiVersion: apps/v1
  kind: ReplicaSet
  metadata:
    annotations:
      deployment.kubernetes.io/desired-replicas: '3'
      deployment.kubernetes.io/max-replicas: '4'
      deployment.kubernetes.io/revision: '1'
    creationTimestamp: '2026-12-25T06:29:06Z'
    generation: 1
    labels:
      app: web
      pod-template-hash: 6f8d76957b
    name: web-6f8d76957b
    namespace: quota
    ownerReferences:
    - apiVersion: apps/v1
      controller: true
      kind: Deployment
      name: web
      uid: d0c668e1-02dd-4488-b3b9-34fa4055bf01
    uid: 42c22e76-44db-464a-b44d-9b0b4b6c310a
  spec:
    replicas: 3
    selector:
      matchLabels:
        app: web
        pod-template-hash: 6f8d76957b
    template:
      metadata:
        labels:
          app: web
          pod-template-hash: 6f8d76957b
      spec:
        containers:
        - image: registry.example.com/app:1
          name: main
          resources:
            requests:
              cpu: 500m
        restartPolicy: Always
  status:
    availableReplicas: 2
    conditions:
    - lastTransitionTime: '2026-12-25T06:29:07Z'
      message: 'pods "web-6f8d76957b-vlp8n" is forbidden: exceeded quota: team, requested: requests.cpu=500m, used: requests.cpu=1, limited: requests.cpu=1'
      reason: FailedCreate
      status: 'True'
      type: ReplicaFailure
    fullyLabeledReplicas: 2
    observedGeneration: 1
    readyReplicas: 2
    replicas: 2
- apiVersion: v1
  count: 1
  firstTimestamp: '2026-12-25T06:29:07Z'
  involvedObject:
    apiVersion: apps/v1
    kind: ReplicaSet
    name: web-6f8d76957b
    namespace: quota
    uid: 42c22e76-44db-464a-b44d-9b0b4b6c310a
  kind: Event
  lastTimestamp: '2026-12-25T06:29:07Z'
  message: 'Error creating: pods "web-6f8d76957b-vlp8n" is forbidden: exceeded quota: team, requested: requests.cpu=500m, used: requests.cpu=1, limited: requests.cpu=1'
  metadata:
    creationTimestamp: '2026-12-25T06:29:07Z'
    name: web-6f8d76957b.18f46b5121e9ec81
    namespace: quota
    uid: 0b4e30fd-b8f3-4216-933b-00845cea0bec
  reason: FailedCreate
  type: Warning
- apiVersion: v1
  count: 1
  firstTimestamp: '2026-12-25T06:29:07Z'
  involvedObject:
    apiVersion: apps/v1
    kind: ReplicaSet
    name: web-6f8d76957b
    namespace: quota
    uid: 42c22e76-44db-464a-b44d-9b0b4b6c310a
  kind: Event
  lastTimestamp: '2026-12-25T06:29:07Z'
  message: 'Error creating: pods "web-6f8d76957b-mq2vd" is forbidden: exceeded quota: team, requested: requests.cpu=500m, used: requests.cpu=1, limited: requests.cpu=1'
  metadata:
    creationTimestamp: '2026-12-25T06:29:08Z'
    name: web-6f8d76957b.18f46b5135dcd152
    namespace: quota
    uid: 8e76ffe9-80b4-4e4f-bc7e-733790b6313c
  reason: FailedCreate
  type: Warning
- apiVersion: v1
  count: 1
  firstTimestamp: '2026-12-25T06:29:08Z'
  involvedObject:
    apiVersion: apps/v1
    kind: ReplicaSet
    name: web-6f8d76957b
    namespace: quota
    uid: 42c22e76-44db-464a-b44d-9b0b4b6c310a
  kind: Event
  lastTimestamp: '2026-12-25T06:29:08Z'
  message: 'Error creating: pods "web-6f8d76957b-z2589" is forbidden: exceeded quota: team, requested: requests.cpu=500m, used: requests.cpu=1, limited: requests.cpu=1'
  metadata:
    creationTimestamp: '2026-12-25T06:29:08Z'
    name: web-6f8d76957b.18f46b5144e37d3c
    namespace: quota
    uid: 1bec7e27-f75e-4aac-af09-7a2996026d88
  reason: FailedCreate
  type: Warning
- apiVersion: v1
  count: 1
  firstTimestamp: '2026-12-25T06:29:08Z'
  involvedObject:
    apiVersion: apps/v1
    kind: ReplicaSet
    name: web-6f8d76957b
    namespace: quota
    uid: 42c22e76-44db-464a-b44d-9b0b4b6c310a
  kind: Event
  lastTimestamp: '2026-12-25T06:29:08Z'
  message: 'Error creating: pods "web-6f8d76957b-77mhk" is forbidden: exceeded quota: team, requested: requests.cpu=500m, used: requests.cpu=1, limited: requests.cpu=1'
  metadata:
    creationTimestamp: '2026-12-25T06:29:08Z'
    name: web-6f8d76957b.18f46b514c1be2c9
    namespace: quota
    uid: 1f91434e-5e8a-4834-85a5-e263e285bda7
  reason: FailedCreate
  type: Warning
- apiVersion: v1
  count: 1
  firstTimestamp: '2026-12-25T06:29:08Z'
  involvedObject:
    apiVersion: apps/v1
    kind: ReplicaSet
    name: web-6f8d76957b
    namespace: quota
    uid: 42c22e76-44db-464a-b44d-9b0b4b6c310a
  kind: Event
  lastTimestamp: '2026-12-25T06:29:08Z'
  message: 'Error creating: pods "web-6f8d76957b-b9445" is forbidden: exceeded quota: team, requested: requests.cpu=500m, used: requests.cpu=1, limited: requests.cpu=1'
  metadata:
    creationTimestamp: '2026-12-25T06:29:08Z'
    name: web-6f8d76957b.18f46b515570d68a
    namespace: quota
    uid: 8e28b0ed-4414-4d31-a171-f1d9de0b5059
  reason: FailedCreate
  type: Warning
- apiVersion: v1
  count: 1
  firstTimestamp: '2026-12-25T06:29:08Z'
  involvedObject:
    apiVersion: apps/v1
    kind: ReplicaSet
    name: web-6f8d76957b
    namespace: quota
    uid: 42c22e76-44db-464a-b44d-9b0b4b6c310a
  kind: Event
  lastTimestamp: '2026-12-25T06:29:08Z'
  message: 'Error creating: pods "web-6f8d76957b-sfbqn" is forbidden: exceeded quota: team, requested: requests.cpu=500m, used: requests.cpu=1, limited: requests.cpu=1'
  metadata:
    creationTimestamp: '2026-12-25T06:29:08Z'
    name: web-6f8d76957b.18f46b515cc9237b
    namespace: quota
    uid: 687bd7f0-118d-4d7d-827d-0d6f0aed36ea
  reason: FailedCreate
  type: Warning
- apiVersion: v1
  count: 1
  firstTimestamp: '2026-12-25T06:29:08Z'
  involvedObject:
    apiVersion: apps/v1
    kind: ReplicaSet
    name: web-6f8d76957b
    namespace: quota
    uid: 42c22e76-44db-464a-b44d-9b0b4b6c310a
  kind: Event
  lastTimestamp: '2026-12-25T06:29:08Z'
  message: 'Error creating: pods "web-6f8d76957b-7952q" is forbidden: exceeded quota: team, requested: requests.cpu=500m, used: requests.cpu=1, limited: requests.cpu=1'
  metadata:
    creationTimestamp: '2026-12-25T06:29:08Z'
    name: web-6f8d76957b.18f46b5164046d0d
    namespace: quota
    uid: 89c51cb2-bafd-4ea3-92a7-11e893de1730
  reason: FailedCreate
  type: Warning
- apiVersion: v1
  count: 1
  firstTimestamp: '2026-12-25T06:29:08Z'
  involvedObject:
    apiVersion: apps/v1
    kind: ReplicaSet
    name: web-6f8d76957b
    namespace: quota
    uid: 42c22e76-44db-464a-b44d-9b0b4b6c310a
  kind: Event
  lastTimestamp: '2026-12-25T06:29:08Z'
  message: 'Error creating: pods "web-6f8d76957b-ltv9z" is forbidden: exceeded quota: team, requested: requests.cpu=500m, used: requests.cpu=1, limited: requests.cpu=1'
  metadata:
    creationTimestamp: '2026-12-25T06:29:08Z'
    name: web-6f8d76957b.18f46b516ab54ecf
    namespace: quota
    uid: 65881073-f211-4b2f-b5fb-d21923a968c5
  reason: FailedCreate
  type: Warning
- apiVersion: v1
  count: 1
  firstTimestamp: '2026-12-25T06:29:09Z'
  involvedObject:
    apiVersion: apps/v1
    kind: ReplicaSet
    name: web-6f8d76957b
    namespace: quota
    uid: 42c22e76-44db-464a-b44d-9b0b4b6c310a
  kind: Event
  lastTimestamp: '2026-12-25T06:29:09Z'
  message: 'Error creating: pods "web-6f8d76957b-sn5jx" is forbidden: exceeded quota: team, requested: requests.cpu=500m, used: requests.cpu=1, limited: requests.cpu=1'
  metadata:
    creationTimestamp: '2026-12-25T06:29:09Z'
    name: web-6f8d76957b.18f46b519580b27b
    namespace: quota
    uid: 6f8aacb0-6c0d-4e97-b10a-131e24ff6135
  reason: FailedCreate
  type: Warning
- apiVersion: v1
  count: 2
  firstTimestamp: '2026-12-25T06:29:10Z'
  involvedObject:
    apiVersion: apps/v1
    kind: ReplicaSet
    name: web-6f8d76957b
    namespace: quota
    uid: 42c22e76-44db-464a-b44d-9b0b4b6c310a
  kind: Event
  lastTimestamp: '2026-12-25T06:29:13Z'
  message: '(combined from similar events): Error creating: pods "web-6f8d76957b-4q76w" is forbidden: exceeded quota: team, requested: requests.cpu=500m, used: requests.cpu=1, limited: requests.cpu=1'
  metadata:
    creationTimestamp: '2026-12-25T06:29:10Z'
    name: web-6f8d76957b.18f46b51e20dad01
    namespace: quota
    uid: 51ccc1f1-2cbd-401d-83e1-252bf9c76801
  reason: FailedCreate
  type: Warning
- apiVersion: v1
  kind: ResourceQuota
  metadata:
    creationTimestamp: '2026-12-25T06:29:06Z'
    name: team
    namespace: quota
    uid: 78680cec-260c-4596-b52a-f7ae9004278a
  spec:
    hard:
      requests.cpu: '1'
  status:
    hard:
      requests.cpu: '1'
    used:
      requests.cpu: '1'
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
