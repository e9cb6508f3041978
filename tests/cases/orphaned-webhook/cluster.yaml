apiVersion: v1
kind: List
items:
- apiVersion: apps/v1
  kind: Deployment
  metadata:
    name: mail
    namespace: shop
    uid: d1707cc8-db4c-4976-9816-af489dae5192
    generation: 1
    creationTimestamp: '2026-12-25T05:10:19Z'
    labels:
      app: mail
    annotations:
      deployment.kubernetes.io/revision: '1'
  spec:
    replicas: 1
    selector:
      matchLabels:
        app: mail
    template:
      metadata:
        labels:
          app: mail
      spec:
        containers:
        - name: main
          image: registry.example.com/app:1
        restartPolicy: Always
        terminationGracePeriodSeconds: 30
    strategy:
      type: RollingUpdate
      rollingUpdate:
        maxUnavailable: 25%
        maxSurge: 25%
    progressDeadlineSeconds: 600
  status:
    observedGeneration: 1
    unavailableReplicas: 1
    conditions:
    - type: Progressing
      status: 'True'
      lastUpdateTime: '2026-12-25T05:10:19Z'
      lastTransitionTime: '2026-12-25T05:10:19Z'
      reason: NewReplicaSetCreated
      message: Created new replica set "mail-849b65c897"
    - type: Available
      status: 'False'
      lastUpdateTime: '2026-12-25T05:10:19Z'
      lastTransitionTime: '2026-12-25T05:10:19Z'
      reason: MinimumReplicasUnavailable
      message: Deployment does not have minimum availability.
    - type: ReplicaFailure
      status: 'True'
      lastUpdateTime: '2026-12-25T05:10:19Z'
      lastTransitionTime: '2026-12-25T05:10:19Z'
      reason: FailedCreate
      message: 'Internal error occurred: failed calling webhook "policy.example.com": failed to call webhook: Post "https://policy.shop.svc:80/?timeout=10s":
        service "policy" not found'
- apiVersion: apps/v1
  kind: Deployment
  metadata:
    name: sms
    namespace: shop
    uid: ab5ad6bc-0c1c-43d2-8052-ae5d527ba673
    generation: 1
    creationTimestamp: '2026-12-25T05:10:19Z'
    labels:
      app: sms
    annotations:
      deployment.kubernetes.io/revision: '1'
  spec:
    replicas: 1
    selector:
      matchLabels:
        app: sms
    template:
      metadata:
        labels:
          app: sms
      spec:
        containers:
        - name: main
          image: registry.example.com/app:1
        restartPolicy: Always
        terminationGracePeriodSeconds: 30
    strategy:
      type: RollingUpdate
      rollingUpdate:
        maxUnavailable: 25%
        maxSurge: 25%
    progressDeadlineSeconds: 600
  status:
    observedGeneration: 1
    unavailableReplicas: 1
    conditions:
    - type: Progressing
      status: 'True'
      lastUpdateTime: '2026-12-25T05:10:19Z'
      lastTransitionTime: '2026-12-25T05:10:19Z'
      reason: NewReplicaSetCreated
      message: Created new replica set "sms-6bbf46869f"
    - type: Available
      status: 'False'
      lastUpdateTime: '2026-12-25T05:10:19Z'
      lastTransitionTime: '2026-12-25T05:10:19Z'
      reason: MinimumReplicasUnavailable
      message: Deployment does not have minimum availability.
    - type: ReplicaFailure
      status: 'True'
      lastUpdateTime: '2026-12-25T05:10:19Z'
      lastTransitionTime: '2026-12-25T05:10:19Z'
      reason: FailedCreate
      message: 'Internal error occurred: failed calling webhook "policy.example.com": failed to call webhook: Post "https://policy.shop.svc:80/?timeout=10s":
        service "policy" not found'
- apiVersion: apps/v1
  kind: ReplicaSet
  metadata:
    name: mail-849b65c897
    namespace: shop
    uid: 20690923-9513-4995-ae7d-56aff42423f1
    generation: 1
    creationTimestamp: '2026-12-25T05:10:19Z'
    labels:
      app: mail
      pod-template-hash: 849b65c897
    annotations:
      deployment.kubernetes.io/desired-replicas: '1'
      deployment.kubernetes.io/max-replicas: '2'
      deployment.kubernetes.io/revision: '1'
    ownerReferences:
    - apiVersion: apps/v1
      kind: Deployment
      name: mail
      uid: d1707cc8-db4c-4976-9816-af489dae5192
      controller: true
  spec:
    replicas: 1
    selector:
      matchLabels:
        app: mail
        pod-template-hash: 849b65c897
    template:
      metadata:
        labels:
          app: mail
          pod-template-hash: 849b65c897
      spec:
        containers:
        - name: main
          image: registry.example.com/app:1
        restartPolicy: Always
        terminationGracePeriodSeconds: 30
  status:
    replicas: 0
    observedGeneration: 1
    conditions:
    - type: ReplicaFailure
      status: 'True'
      lastTransitionTime: '2026-12-25T05:10:19Z'
      reason: FailedCreate
      message: 'Internal error occurred: failed calling webhook "policy.example.com": failed to call webhook: Post "https://policy.shop.svc:80/?timeout=10s":
        service "policy" not found'
- apiVersion: apps/v1
  kind: ReplicaSet
  metadata:
    name: sms-6bbf46869f
    namespace: shop
    uid: 49891f22-abc8-40c4-b517-0b5bbf5e3cc3
    generation: 1
    creationTimestamp: '2026-12-25T05:10:19Z'
    labels:
      app: sms
      pod-template-hash: 6bbf46869f
    annotations:
      deployment.kubernetes.io/desired-replicas: '1'
      deployment.kubernetes.io/max-replicas: '2'
      deployment.kubernetes.io/revision: '1'
    ownerReferences:
    - apiVersion: apps/v1
      kind: Deployment
      name: sms
      uid: ab5ad6bc-0c1c-43d2-8052-ae5d527ba673
      controller: true
  spec:
    replicas: 1
    selector:
      matchLabels:
        app: sms
        pod-template-hash: 6bbf46869f
    template:
      metadata:
        labels:
          app: sms
          pod-template-hash: 6bbf46869f
      spec:
        containers:
        - name: main
          image: registry.example.com/app:1
        restartPolicy: Always
        terminationGracePeriodSeconds: 30
  status:
    replicas: 0
    observedGeneration: 1
    conditions:
    - type: ReplicaFailure
      status: 'True'
      lastTransitionTime: '2026-12-25T05:10:19Z'
      reason: FailedCreate
      message: 'Internal error occurred: failed calling webhook "policy.example.com": failed to call webhook: Post "https://policy.shop.svc:80/?timeout=10s":
        service "policy" not found'
- apiVersion: admissionregistration.k8s.io/v1
  kind: ValidatingWebhookConfiguration
  metadata:
    name: policy
    uid: 97af6038-f064-4aa2-8444-930444081b59
    generation: 1
    creationTimestamp: '2026-12-25T05:10:19Z'
  webhooks:
  - name: policy.example.com
    clientConfig:
      service:
        namespace: shop
        name: policy
        port: 80
    rules:
    - operations:
      - CREATE
      apiGroups:
      - ''
      apiVersions:
      - v1
      resources:
      - pods
      scope: '*'
    failurePolicy: Fail
    matchPolicy: Equivalent
    namespaceSelector:
      matchLabels:
        kubernetes.io/metadata.name: shop
    sideEffects: None
    timeoutSeconds: 10
    admissionReviewVersions:
    - v1
- apiVersion: v1
  kind: Node
  metadata:
    name: node-1
    uid: 2f295e27-181a-4b6b-a829-7cec72db87b8
    creationTimestamp: '2026-12-25T05:10:19Z'
    labels:
      kubernetes.io/hostname: node-1
      kubernetes.io/os: linux
    annotations:
      node.alpha.kubernetes.io/ttl: '0'
  spec:
    podCIDR: 10.244.10.0/24
    podCIDRs:
    - 10.244.10.0/24
  status:
    capacity:
      cpu: '4'
      ephemeral-storage: 100Gi
      memory: 16Gi
      pods: '110'
    allocatable:
      cpu: '4'
      ephemeral-storage: 100Gi
      memory: 16Gi
      pods: '110'
    conditions:
    - type: MemoryPressure
      status: 'False'
      lastHeartbeatTime: '2026-12-25T06:10:20Z'
      lastTransitionTime: '2026-12-25T05:10:19Z'
      reason: KubeletHasSufficientMemory
    - type: DiskPressure
      status: 'False'
      lastHeartbeatTime: '2026-12-25T06:10:20Z'
      lastTransitionTime: '2026-12-25T05:10:19Z'
      reason: KubeletHasNoDiskPressure
    - type: PIDPressure
      status: 'False'
      lastHeartbeatTime: '2026-12-25T06:10:20Z'
      lastTransitionTime: '2026-12-25T05:10:19Z'
      reason: KubeletHasSufficientPID
    - type: Ready
      status: 'True'
      lastHeartbeatTime: '2026-12-25T06:10:20Z'
      lastTransitionTime: '2026-12-25T05:10:19Z'
      reason: KubeletReady
    addresses:
    - type: InternalIP
      address: 198.51.100.10
    - type: Hostname
      address: node-1
    daemonEndpoints:
      kubeletEndpoint:
        Port: 10250
    nodeInfo:
      machineID: 35971be6e9bb024a895582fe0e42e048
      systemUUID: ''
      bootID: ''
      kernelVersion: ''
      osImage: ''
      containerRuntimeVersion: containerd://1.7.0
      kubeletVersion: v1.34.3
      kubeProxyVersion: ''
      operatingSystem: linux
      architecture: amd64
