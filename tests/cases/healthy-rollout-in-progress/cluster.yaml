apiVersion: v1
items:
- apiVersion: v1
  kind: Pod
  metadata:
    creationTimestamp: '2026-12-25T06:29:09Z'
    generation: 1
    labels:
      app: gated
    name: gated
    namespace: busy
    uid: 680899ee-6244-4e75-aebd-7a1e69b4afe0
  spec:
    containers:
    - image: registry.example.com/app:1
      name: main
    priority: 0
    restartPolicy: Always
    schedulingGates:
    - name: example.com/queue
    serviceAccount: default
    serviceAccountName: default
  status:
    conditions:
    - lastTransitionTime: '2026-12-25T06:29:09Z'
      message: Scheduling is blocked due to non-empty scheduling gates
      reason: SchedulingGated
      status: 'False'
      type: PodScheduled
    phase: Pending
- apiVersion: v1
  kind: Pod
  metadata:
    creationTimestamp: '2026-12-25T06:29:08Z'
    generation: 1
    labels:
      app: web
      pod-template-hash: 7f769b5977
    name: web-7f769b5977-qvkkb
    namespace: busy
    ownerReferences:
    - apiVersion: apps/v1
      controller: true
      kind: ReplicaSet
      name: web-7f769b5977
      uid: f0ebda9f-bd4a-4929-b113-7254b9f947bf
    uid: d4042773-2d41-45f8-8f9b-fced749ce0bd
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
    podIP: 10.244.10.10
    startTime: '2026-12-25T06:29:08Z'
- apiVersion: v1
  kind: Pod
  metadata:
    creationTimestamp: '2026-12-25T06:29:08Z'
    generation: 1
    labels:
      app: web
      pod-template-hash: 7f769b5977
    name: web-7f769b5977-zj5tw
    namespace: busy
    ownerReferences:
    - apiVersion: apps/v1
      controller: true
      kind: ReplicaSet
      name: web-7f769b5977
      uid: f0ebda9f-bd4a-4929-b113-7254b9f947bf
    uid: 18b68cb8-2df0-4cf3-aec4-f04bf2767da3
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
    podIP: 10.244.10.11
    startTime: '2026-12-25T06:29:08Z'
- apiVersion: v1
  kind: Pod
  metadata:
    creationTimestamp: '2026-12-25T06:29:09Z'
    generation: 1
    labels:
      app: web
      pod-template-hash: d895b7444
    name: web-d895b7444-bcbdp
    namespace: busy
    ownerReferences:
    - apiVersion: apps/v1
      controller: true
      kind: ReplicaSet
      name: web-d895b7444
      uid: f749deca-0b8b-48fc-92d2-ed880a160b1b
    uid: 49ec6083-aa71-48b8-8a6e-e291c1aa1e52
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
    - lastTransitionTime: '2026-12-25T06:29:09Z'
      status: 'True'
      type: PodScheduled
    - lastTransitionTime: '2026-12-25T06:29:09Z'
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
          startedAt: '2026-12-25T06:29:09Z'
    phase: Running
    podIP: 10.244.10.12
    startTime: '2026-12-25T06:29:09Z'
- apiVersion: apps/v1
  kind: Deployment
  metadata:
    annotations:
      deployment.kubernetes.io/revision: '1'
    creationTimestamp: '2026-12-25T06:29:09Z'
    generation: 1
    labels:
      app: idle
    name: idle
    namespace: busy
    uid: 8e0cda24-2fe9-4670-acef-b882cc62c0de
  spec:
    progressDeadlineSeconds: 600
    replicas: 0
    selector:
      matchLabels:
        app: idle
    strategy:
      rollingUpdate:
        maxSurge: 25%
        maxUnavailable: 25%
      type: RollingUpdate
    template:
      metadata:
        labels:
          app: idle
      spec:
        containers:
        - image: registry.example.com/app:1
          name: main
        nodeSelector:
          pool: absent
        restartPolicy: Always
  status:
    conditions:
    - lastTransitionTime: '2026-12-25T06:29:09Z'
      lastUpdateTime: '2026-12-25T06:29:09Z'
      message: Deployment has minimum availability.
      reason: MinimumReplicasAvailable
      status: 'True'
      type: Available
    - lastTransitionTime: '2026-12-25T06:29:09Z'
      lastUpdateTime: '2026-12-25T06:29:09Z'
      message: ReplicaSet "idle-5ccfcd78bb" has successfully progressed.
      reason: NewReplicaSetAvailable
      status: 'True'
      type: Progressing
    observedGeneration: 1
- apiVersion: apps/v1
  kind: Deployment
  metadata:
    annotations:
      deployment.kubernetes.io/revision: '2'
    creationTimestamp: '2026-12-25T06:29:08Z'
    generation: 2
    labels:
      app: web
    name: web
    namespace: busy
    uid: 093b7bad-f0a0-428c-b18f-7a8e690da402
  spec:
    progressDeadlineSeconds: 600
    replicas: 2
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
    availableReplicas: 2
    conditions:
    - lastTransitionTime: '2026-12-25T06:29:08Z'
      lastUpdateTime: '2026-12-25T06:29:08Z'
      message: Deployment has minimum availability.
      reason: MinimumReplicasAvailable
      status: 'True'
      type: Available
    - lastTransitionTime: '2026-12-25T06:29:08Z'
      lastUpdateTime: '2026-12-25T06:29:09Z'
      message: ReplicaSet "web-d895b7444" is progressing.
      reason: ReplicaSetUpdated
      status: 'True'
      type: Progressing
    observedGeneration: 2
    readyReplicas: 2
    replicas: 3
    unavailableReplicas: 1
    updatedReplicas: 1
- apiVersion: apps/v1
  kind: ReplicaSet
  metadata:
    annotations:
      deployment.kubernetes.io/desired-replicas: '0'
      deployment.kubernetes.io/max-replicas: '0'
      deployment.kubernetes.io/revision: '1'
    creationTimestamp: '2026-12-25T06:29:09Z'
    generation: 1
    labels:
      app: idle
      pod-template-hash: 5ccfcd78bb
    name: idle-5ccfcd78bb
    namespace: busy
    ownerReferences:
    - apiVersion: apps/v1
      controller: true
      kind: Deployment
      name: idle
      uid: 8e0cda24-2fe9-4670-acef-b882cc62c0de
    uid: f5d1ad48-3113-4beb-afb6-5b7d2809eb9d
  spec:
    replicas: 0
    selector:
      matchLabels:
        app: idle
        pod-template-hash: 5ccfcd78bb
    template:
      metadata:
        labels:
          app: idle
          pod-template-hash: 5ccfcd78bb
      spec:
        containers:
        - image: registry.example.com/app:1
          name: main
        nodeSelector:
          pool: absent
        restartPolicy: Always
  status:
    observedGeneration: 1
    replicas: 0
- apiVersion: apps/v1
  kind: ReplicaSet
  metadata:
    annotations:
      deployment.kubernetes.io/desired-replicas: '2'
      deployment.kubernetes.io/max-replicas: '3'
      deployment.kubernetes.io/revision: '1'
    creationTimestamp: '2026-12-25T06:29:08Z'
    generation: 1
    labels:
      app: web
      pod-template-hash: 7f769b5977
    name: web-7f769b5977
    namespace: busy
    ownerReferences:
    - apiVersion: apps/v1
      controller: true
      kind: Deployment
      name: web
      uid: 093b7bad-f0a0-428c-b18f-7a8e690da402
    uid: f0ebda9f-bd4a-4929-b113-7254b9f947bf
  spec:
    replicas: 2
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
    availableReplicas: 2
    fullyLabeledReplicas: 2
    observedGeneration: 1
    readyReplicas: 2
    replicas: 2
- apiVersion: apps/v1
  kind: ReplicaSet
  metadata:
    annotations:
      deployment.kubernetes.io/desired-replicas: '2'
      deployment.kubernetes.io/max-replicas: '3'
      deployment.kubernetes.io/revision: '2'
    creationTimestamp: '2026-12-25T06:29:09Z'
    generation: 1
    labels:
      app: web
      pod-template-hash: d895b7444
    name: web-d895b7444
    namespace: busy
    ownerReferences:
    - apiVersion: apps/v1
      controller: true
      kind: Deployment
      name: web
      uid: 093b7bad-f0a0-428c-b18f-7a8e690da402
    uid: f749deca-0b8b-48fc-92d2-ed880a160b1b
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
- apiVersion: batch/v1
  kind: Job
  metadata:
    creationTimestamp: '2026-12-25T06:29:09Z'
    generation: 1
    labels:
      app: later
      batch.kubernetes.io/controller-uid: 034ce546-c9cc-4f47-afc1-be9b44b2e0d0
      batch.kubernetes.io/job-name: later
      controller-uid: 034ce546-c9cc-4f47-afc1-be9b44b2e0d0
      job-name: later
    name: later
    namespace: busy
    uid: 034ce546-c9cc-4f47-afc1-be9b44b2e0d0
  spec:
    backoffLimit: 6
    completionMode: NonIndexed
    completions: 1
    manualSelector: false
    parallelism: 1
    podReplacementPolicy: TerminatingOrFailed
    selector:
      matchLabels:
        batch.kubernetes.io/controller-uid: 034ce546-c9cc-4f47-afc1-be9b44b2e0d0
    suspend: true
    template:
      metadata:
        labels:
          app: later
          batch.kubernetes.io/controller-uid: 034ce546-c9cc-4f47-afc1-be9b44b2e0d0
          batch.kubernetes.io/job-name: later
          controller-uid: 034ce546-c9cc-4f47-afc1-be9b44b2e0d0
          job-name: later
      spec:
        containers:
        - image: registry.example.com/app:1
          name: main
        restartPolicy: Never
  status:
    conditions:
    - lastTransitionTime: '2026-12-25T06:29:09Z'
      message: Job suspended
      reason: JobSuspended
      status: 'True'
      type: Suspended
    ready: 0
    terminating: 0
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
    creationTimestamp: '2026-12-25T06:29:09Z'
    generation: 1
    name: idle
    namespace: busy
    uid: 7e564482-b918-45b9-a0be-d4ed6ac9b7d8
  spec:
    minAvailable: 1
    selector:
      matchLabels:
        app: idle
  status:
    conditions:
    - lastTransitionTime: '2026-12-25T06:29:09Z'
      message: ''
      observedGeneration: 1
      reason: InsufficientPods
      status: 'False'
      type: DisruptionAllowed
    currentHealthy: 0
    desiredHealthy: 1
    disruptionsAllowed: 0
    expectedPods: 0
    observedGeneration: 1
- apiVersion: policy/v1
  kind: PodDisruptionBudget
  metadata:
    creationTimestamp: '2026-12-25T06:29:09Z'
    generation: 1
    name: web
    namespace: busy
    uid: df2ea17f-205d-4c3f-bd16-5c04b50f922b
  spec:
    minAvailable: 1
    selector:
      matchLabels:
        app: web
  status:
    conditions:
    - lastTransitionTime: '2026-12-25T06:29:09Z'
      message: ''
      observedGeneration: 1
      reason: SufficientPods
      status: 'True'
      type: DisruptionAllowed
    currentHealthy: 2
    desiredHealthy: 1
    disruptionsAllowed: 1
    expectedPods: 3
    observedGeneration: 1
kind: List
