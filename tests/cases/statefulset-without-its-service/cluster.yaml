apiVersion: v1
kind: List
items:
- apiVersion: v1
  kind: Service
  metadata:
    name: db-peers
    namespace: shop
    uid: 0f0a467c-4cbd-4e57-8be4-dae2b806d2e6
    creationTimestamp: '2026-12-25T05:09:59Z'
  spec:
    ports:
    - name: http
      protocol: TCP
      port: 80
      targetPort: 8080
    selector:
      app: db
    clusterIP: None
    clusterIPs:
    - None
    type: ClusterIP
  status: {}
- apiVersion: v1
  kind: Endpoints
  metadata:
    name: db-peers
    namespace: shop
    uid: 5047eb85-4c03-4cad-8cb8-c3dc8c870a4b
    creationTimestamp: '2026-12-25T05:09:59Z'
    labels:
      endpoints.kubernetes.io/managed-by: endpoint-controller
      service.kubernetes.io/headless: ''
    annotations:
      endpoints.kubernetes.io/last-change-trigger-time: '2026-12-25T05:09:59Z'
  subsets:
  - addresses:
    - ip: 10.244.10.2
      nodeName: node-1
      targetRef:
        kind: Pod
        namespace: shop
        name: db-0
        uid: ca09797b-7c25-4840-8ab3-cd9a59c9ce22
    - ip: 10.244.10.3
      nodeName: node-1
      targetRef:
        kind: Pod
        namespace: shop
        name: db-1
        uid: 4e9aa950-f723-4617-95fb-53f84fc0d722
    ports:
    - name: http
      port: 8080
      protocol: TCP
- apiVersion: apps/v1
  kind: StatefulSet
  metadata:
    name: db
    namespace: shop
    uid: 096745d5-fa1d-40dd-a491-ff5c5b8744dd
    generation: 1
    creationTimestamp: '2026-12-25T05:09:59Z'
    labels:
      app: db
  spec:
    replicas: 2
    selector:
      matchLabels:
        app: db
    template:
      metadata:
        labels:
          app: db
      spec:
        containers:
        - name: main
          image: registry.example.com/app:1
          args:
          - --join=db-0.db-peers
        restartPolicy: Always
        terminationGracePeriodSeconds: 30
    serviceName: db
    podManagementPolicy: OrderedReady
    updateStrategy:
      type: RollingUpdate
      rollingUpdate:
        partition: 0
    persistentVolumeClaimRetentionPolicy:
      whenDeleted: Retain
      whenScaled: Retain
  status:
    observedGeneration: 1
    replicas: 2
    readyReplicas: 2
    currentReplicas: 2
    updatedReplicas: 2
    currentRevision: db-57b7759566
    updateRevision: db-57b7759566
    collisionCount: 0
    availableReplicas: 2
- apiVersion: v1
  kind: Pod
  metadata:
    name: db-0
    namespace: shop
    uid: ca09797b-7c25-4840-8ab3-cd9a59c9ce22
    generation: 1
    creationTimestamp: '2026-12-25T05:09:59Z'
    labels:
      app: db
      apps.kubernetes.io/pod-index: '0'
      controller-revision-hash: db-57b7759566
      statefulset.kubernetes.io/pod-name: db-0
    ownerReferences:
    - apiVersion: apps/v1
      kind: StatefulSet
      name: db
      uid: 096745d5-fa1d-40dd-a491-ff5c5b8744dd
      controller: true
  spec:
    volumes: []
    containers:
    - name: main
      image: registry.example.com/app:1
      args:
      - --join=db-0.db-peers
    restartPolicy: Always
    terminationGracePeriodSeconds: 30
    nodeName: node-1
    hostname: db-0
    subdomain: db
  status:
    phase: Running
    conditions:
    - type: PodScheduled
      status: 'True'
      lastTransitionTime: '2026-12-25T05:09:59Z'
    - type: Initialized
      status: 'True'
      lastTransitionTime: '2026-12-25T05:09:59Z'
    - type: ContainersReady
      status: 'True'
      lastTransitionTime: '2026-12-25T05:09:59Z'
    - type: Ready
      status: 'True'
      lastTransitionTime: '2026-12-25T05:09:59Z'
    hostIP: 198.51.100.10
    podIP: 10.244.10.2
    startTime: '2026-12-25T05:09:59Z'
- apiVersion: v1
  kind: Pod
  metadata:
    name: db-1
    namespace: shop
    uid: 4e9aa950-f723-4617-95fb-53f84fc0d722
    generation: 1
    creationTimestamp: '2026-12-25T05:09:59Z'
    labels:
      app: db
      apps.kubernetes.io/pod-index: '1'
      controller-revision-hash: db-57b7759566
      statefulset.kubernetes.io/pod-name: db-1
    ownerReferences:
    - apiVersion: apps/v1
      kind: StatefulSet
      name: db
      uid: 096745d5-fa1d-40dd-a491-ff5c5b8744dd
      controller: true
  spec:
    volumes: []
    containers:
    - name: main
      image: registry.example.com/app:1
      args:
      - --join=db-0.db-peers
    restartPolicy: Always
    terminationGracePeriodSeconds: 30
    nodeName: node-1
    hostname: db-1
    subdomain: db
  status:
    phase: Running
    conditions:
    - type: PodScheduled
      status: 'True'
      lastTransitionTime: '2026-12-25T05:09:59Z'
    - type: Initialized
      status: 'True'
      lastTransitionTime: '2026-12-25T05:09:59Z'
    - type: ContainersReady
      status: 'True'
      lastTransitionTime: '2026-12-25T05:09:59Z'
    - type: Ready
      status: 'True'
      lastTransitionTime: '2026-12-25T05:09:59Z'
    hostIP: 198.51.100.10
    podIP: 10.244.10.3
    startTime: '2026-12-25T05:09:59Z'
- apiVersion: v1
  kind: Node
  metadata:
    name: node-1
    uid: 95c2dcc4-bdb2-40e2-838a-07e4c6a99d32
    creationTimestamp: '2026-12-25T05:09:59Z'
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
      lastHeartbeatTime: '2026-12-25T06:10:00Z'
      lastTransitionTime: '2026-12-25T05:09:59Z'
      reason: KubeletHasSufficientMemory
    - type: DiskPressure
      status: 'False'
      lastHeartbeatTime: '2026-12-25T06:10:00Z'
      lastTransitionTime: '2026-12-25T05:09:59Z'
      reason: KubeletHasNoDiskPressure
    - type: PIDPressure
      status: 'False'
      lastHeartbeatTime: '2026-12-25T06:10:00Z'
      lastTransitionTime: '2026-12-25T05:09:59Z'
      reason: KubeletHasSufficientPID
    - type: Ready
      status: 'True'
      lastHeartbeatTime: '2026-12-25T06:10:00Z'
      lastTransitionTime: '2026-12-25T05:09:59Z'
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
