apiVersion: v1
items:
- apiVersion: v1
  kind: Pod
  metadata:
    creationTimestamp: '2026-12-25T06:09:53Z'
    generation: 1
    labels:
      app: web
      pod-template-hash: 75b6b7f8fb
    name: web-75b6b7f8fb-c78cd
    namespace: absent-config
    ownerReferences:
    - apiVersion: apps/v1
      controller: true
      kind: ReplicaSet
      name: web-75b6b7f8fb
      uid: 4c1461c3-7842-4f96-bb10-9197731629d9
    uid: 4b188ee5-b970-4b47-984d-95ab0902c8d3
  spec:
    containers:
    - envFrom:
      - configMapRef:
          name: feature-flags
      image: registry.example.com/app:1
      name: main
    nodeName: worker-1
    priority: 0
    restartPolicy: Always
    serviceAccount: default
    serviceAccountName: default
  status:
    conditions:
    - lastTransitionTime: '2026-12-25T06:09:53Z'
      message: 'containers with unready status: [main]'
      observedGeneration: 1
      reason: ContainersNotReady
      status: 'False'
      type: Ready
    - lastTransitionTime: '2026-12-25T06:09:53Z'
      observedGeneration: 1
      status: 'True'
      type: PodScheduled
    containerStatuses:
    - image: registry.example.com/app:1
      name: main
      ready: false
      restartCount: 0
      started: false
      state:
        waiting:
          message: configmap "feature-flags" not found
          reason: CreateContainerConfigError
    observedGeneration: 1
    phase: Pending
    podIP: 10.245.100.23
    startTime: '2026-12-25T06:09:53Z'
- apiVersion: v1
  kind: Pod
  metadata:
    creationTimestamp: '2026-12-25T06:09:38Z'
    generation: 1
    labels:
      app: web
      pod-template-hash: 7f769b5977
    name: web-7f769b5977-8q66p
    namespace: absent-config
    ownerReferences:
    - apiVersion: apps/v1
      controller: true
      kind: ReplicaSet
      name: web-7f769b5977
      uid: aca0f076-a7d0-4b24-999b-b63140ee9776
    uid: 3261d80f-f368-4f59-9ead-b4bb4bc61393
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
    - lastTransitionTime: '2026-12-25T06:09:53Z'
      observedGeneration: 1
      status: 'True'
      type: Ready
    - lastTransitionTime: '2026-12-25T06:09:38Z'
      observedGeneration: 1
      status: 'True'
      type: PodScheduled
    containerStatuses:
    - image: registry.example.com/app:1
      name: main
      ready: true
      restartCount: 0
      started: true
      state:
        running:
          startedAt: '2026-12-25T06:09:51Z'
    observedGeneration: 1
    phase: Running
    podIP: 10.245.100.12
    startTime: '2026-12-25T06:09:38Z'
- apiVersion: apps/v1
  kind: Deployment
  metadata:
    annotations:
      deployment.kubernetes.io/revision: '2'
    creationTimestamp: '2026-12-25T06:09:37Z'
    generation: 2
    labels:
      app: web
    name: web
    namespace: absent-config
    uid: e25cf842-e637-4d00-be1a-6a4f7cd20746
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
        - envFrom:
          - configMapRef:
              name: feature-flags
          image: registry.example.com/app:1
          name: main
        restartPolicy: Always
  status:
    availableReplicas: 1
    conditions:
    - lastTransitionTime: '2026-12-25T06:09:53Z'
      lastUpdateTime: '2026-12-25T06:09:53Z'
      message: Deployment has minimum availability.
      reason: MinimumReplicasAvailable
      status: 'True'
      type: Available
    - lastTransitionTime: '2026-12-25T06:09:38Z'
      lastUpdateTime: '2026-12-25T06:09:53Z'
      message: ReplicaSet "web-75b6b7f8fb" is progressing.
      reason: ReplicaSetUpdated
      status: 'True'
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
      deployment.kubernetes.io/revision: '2'
    creationTimestamp: '2026-12-25T06:09:53Z'
    generation: 1
    labels:
      app: web
      pod-template-hash: 75b6b7f8fb
    name: web-75b6b7f8fb
    namespace: absent-config
    ownerReferences:
    - apiVersion: apps/v1
      controller: true
      kind: Deployment
      name: web
      uid: e25cf842-e637-4d00-be1a-6a4f7cd20746
    uid: 4c1461c3-7842-4f96-bb10-9197731629d9
  spec:
    replicas: 1
    selector:
      matchLabels:
        app: web
        pod-template-hash: 75b6b7f8fb
    template:
      metadata:
        labels:
          app: web
          pod-template-hash: 75b6b7f8fb
      spec:
        containers:
        - envFrom:
          - configMapRef:
              name: feature-flags
          image: registry.example.com/app:1
          name: main
        restartPolicy: Always
  status:
    fullyLabeledReplicas: 1
    observedGeneration: 1
    replicas: 1
- apiVersion: apps/v1
  kind: ReplicaSet
  metadata:
    annotations:
      deployment.kubernetes.io/desired-replicas: '1'
      deployment.kubernetes.io/max-replicas: '2'
      deployment.kubernetes.io/revision: '1'
    creationTimestamp: '2026-12-25T06:09:38Z'
    generation: 1
    labels:
      app: web
      pod-template-hash: 7f769b5977
    name: web-7f769b5977
    namespace: absent-config
    ownerReferences:
    - apiVersion: apps/v1
      controller: true
      kind: Deployment
      name: web
      uid: e25cf842-e637-4d00-be1a-6a4f7cd20746
    uid: aca0f076-a7d0-4b24-999b-b63140ee9776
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
  count: 8
  firstTimestamp: '2026-12-25T06:09:54Z'
  involvedObject:
    apiVersion: v1
    kind: Pod
    name: web-75b6b7f8fb-c78cd
    namespace: absent-config
    uid: 4b188ee5-b970-4b47-984d-95ab0902c8d3
  kind: Event
  lastTimestamp: '2026-12-25T06:11:03Z'
  message: 'pod: "web-75b6b7f8fb-c78cd_absent-config(4b188ee5-b970-4b47-984d-95ab0902c8d3)". kubelet does not have ClusterDNS IP configured and cannot create Pod using "ClusterFirst" policy. Falling back
    to "Default" policy.'
  metadata:
    creationTimestamp: '2026-12-25T06:09:54Z'
    name: web-75b6b7f8fb-c78cd.18f46a44b39a9e36
    namespace: absent-config
    uid: 4f0b03e9-a3f2-497e-a074-05015ed2f5c1
  reason: MissingClusterDNS
  type: Warning
- apiVersion: v1
  count: 7
  firstTimestamp: '2026-12-25T06:09:59Z'
  involvedObject:
    apiVersion: v1
    kind: Pod
    name: web-75b6b7f8fb-c78cd
    namespace: absent-config
    uid: 4b188ee5-b970-4b47-984d-95ab0902c8d3
  kind: Event
  lastTimestamp: '2026-12-25T06:11:03Z'
  message: 'Error: configmap "feature-flags" not found'
  metadata:
    creationTimestamp: '2026-12-25T06:09:59Z'
    name: web-75b6b7f8fb-c78cd.18f46a45e2d5fbb2
    namespace: absent-config
    uid: 8b14d34d-3a07-42b4-97df-489f9960aac4
  reason: Failed
  type: Warning
- apiVersion: v1
  count: 1
  firstTimestamp: '2026-12-25T06:09:39Z'
  involvedObject:
    apiVersion: v1
    kind: Pod
    name: web-7f769b5977-8q66p
    namespace: absent-config
    uid: 3261d80f-f368-4f59-9ead-b4bb4bc61393
  kind: Event
  lastTimestamp: '2026-12-25T06:09:39Z'
  message: 'MountVolume.SetUp failed for volume "kube-api-access-2vg6l" : failed to sync configmap cache: timed out waiting for the condition'
  metadata:
    creationTimestamp: '2026-12-25T06:09:39Z'
    name: web-7f769b5977-8q66p.18f46a4147dba78c
    namespace: absent-config
    uid: f4a3d9a1-8a4e-4b03-9300-c27a278a1c89
  reason: FailedMount
  type: Warning
- apiVersion: v1
  count: 3
  firstTimestamp: '2026-12-25T06:09:40Z'
  involvedObject:
    apiVersion: v1
    kind: Pod
    name: web-7f769b5977-8q66p
    namespace: absent-config
    uid: 3261d80f-f368-4f59-9ead-b4bb4bc61393
  kind: Event
  lastTimestamp: '2026-12-25T06:09:53Z'
  message: 'pod: "web-7f769b5977-8q66p_absent-config(3261d80f-f368-4f59-9ead-b4bb4bc61393)". kubelet does not have ClusterDNS IP configured and cannot create Pod using "ClusterFirst" policy. Falling back
    to "Default" policy.'
  metadata:
    creationTimestamp: '2026-12-25T06:09:41Z'
    name: web-7f769b5977-8q66p.18f46a4171e32dc6
    namespace: absent-config
    uid: 5f877316-25d2-4b35-a6a0-f940b9254058
  reason: MissingClusterDNS
  type: Warning
- apiVersion: v1
  kind: Node
  metadata:
    annotations:
      node.alpha.kubernetes.io/ttl: '0'
      volumes.kubernetes.io/controller-managed-attach-detach: 'true'
    creationTimestamp: '2026-12-25T06:09:36Z'
    labels:
      beta.kubernetes.io/arch: amd64
      beta.kubernetes.io/os: linux
      kubernetes.io/arch: amd64
      kubernetes.io/hostname: worker-1
      kubernetes.io/os: linux
    name: worker-1
    uid: 1acf8b98-3dac-4c1d-976a-e29a41846103
  status:
    addresses:
    - address: 192.0.2.100
      type: InternalIP
    - address: worker-1
      type: Hostname
    allocatable:
      cpu: '2'
      ephemeral-storage: 12340592Ki
      hugepages-1Gi: '0'
      hugepages-2Mi: '0'
      memory: 24680164Ki
      pods: '110'
    conditions:
    - lastHeartbeatTime: '2026-12-25T06:11:11Z'
      lastTransitionTime: '2026-12-25T06:09:36Z'
      message: kubelet is posting ready status
      reason: KubeletReady
      status: 'True'
      type: Ready
kind: List
