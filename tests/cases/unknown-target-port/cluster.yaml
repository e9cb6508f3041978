apiVersion: v1
kind: List
items:
- apiVersion: v1
  kind: Service
  metadata:
    name: web
    namespace: shop
    uid: 9698be81-5a38-4633-93f7-ac8282dcf3b1
    creationTimestamp: '2026-12-25T05:09:42Z'
  spec:
    ports:
    - name: http
      protocol: TCP
      port: 80
      targetPort: www
    selector:
      app: web
    clusterIP: 10.111.41.172
    clusterIPs:
    - 10.111.41.172
    type: ClusterIP
  status: {}
- apiVersion: v1
  kind: Endpoints
  metadata:
    name: web
    namespace: shop
    uid: 87e37f7c-c815-4bda-a978-e409185618e6
    creationTimestamp: '2026-12-25T05:09:43Z'
    labels:
      endpoints.kubernetes.io/managed-by: endpoint-controller
    annotations:
      endpoints.kubernetes.io/last-change-trigger-time: '2026-12-25T05:09:42Z'
- apiVersion: apps/v1
  kind: Deployment
  metadata:
    name: web
    namespace: shop
    uid: 26324050-a945-46bc-aa2b-d46dd265798f
    generation: 1
    creationTimestamp: '2026-12-25T05:09:42Z'
    labels:
      app: web
    annotations:
      deployment.kubernetes.io/revision: '1'
  spec:
    replicas: 1
    selector:
      matchLabels:
        app: web
    template:
      metadata:
        labels:
          app: web
      spec:
        containers:
        - name: main
          image: registry.example.com/app:1
          ports:
          - name: http
            containerPort: 8080
            protocol: TCP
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
    replicas: 1
    updatedReplicas: 1
    readyReplicas: 1
    availableReplicas: 1
    conditions:
    - type: Available
      status: 'True'
      lastUpdateTime: '2026-12-25T05:09:43Z'
      lastTransitionTime: '2026-12-25T05:09:43Z'
      reason: MinimumReplicasAvailable
      message: Deployment has minimum availability.
    - type: Progressing
      status: 'True'
      lastUpdateTime: '2026-12-25T05:09:43Z'
      lastTransitionTime: '2026-12-25T05:09:42Z'
      reason: NewReplicaSetAvailable
      message: ReplicaSet "web-5cf4f7889" has successfully progressed.
- apiVersion: apps/v1
  kind: ReplicaSet
  metadata:
    name: web-5cf4f7889
    namespace: shop
    uid: 7e946bdb-7620-47ff-a9f4-c0d079183b5f
    generation: 1
    creationTimestamp: '2026-12-25T05:09:42Z'
    labels:
      app: web
      pod-template-hash: 5cf4f7889
    annotations:
      deployment.kubernetes.io/desired-replicas: '1'
      deployment.kubernetes.io/max-replicas: '2'
      deployment.kubernetes.io/revision: '1'
    ownerReferences:
    - apiVersion: apps/v1
      kind: Deployment
      name: web
      uid: 26324050-a945-46bc-aa2b-d46dd265798f
      controller: true
  spec:
    replicas: 1
    selector:
      matchLabels:
        app: web
        pod-template-hash: 5cf4f7889
    template:
      metadata:
        labels:
          app: web
          pod-template-hash: 5cf4f7889
      spec:
        containers:
        - name: main
          image: registry.example.com/app:1
          ports:
          - name: http
            containerPort: 8080
            protocol: TCP
        restartPolicy: Always
        terminationGracePeriodSeconds: 30
  status:
    replicas: 1
    fullyLabeledReplicas: 1
    readyReplicas: 1
    availableReplicas: 1
    observedGeneration: 1
- apiVersion: v1
  kind: Pod
  metadata:
    name: web-5cf4f7889-6pkgr
    namespace: shop
    uid: fe3db5c0-df1d-49c9-a7eb-4e358d06cf3c
    generation: 1
    creationTimestamp: '2026-12-25T05:09:42Z'
    labels:
      app: web
      pod-template-hash: 5cf4f7889
    ownerReferences:
    - apiVersion: apps/v1
      kind: ReplicaSet
      name: web-5cf4f7889
      uid: 7e946bdb-7620-47ff-a9f4-c0d079183b5f
      controller: true
  spec:
    volumes: []
    containers:
    - name: main
      image: registry.example.com/app:1
      ports:
      - name: http
        containerPort: 8080
        protocol: TCP
    restartPolicy: Always
    terminationGracePeriodSeconds: 30
    nodeName: node-1
  status:
    phase: Running
    conditions:
    - type: PodScheduled
      status: 'True'
      lastTransitionTime: '2026-12-25T05:09:42Z'
    - type: Initialized
      status: 'True'
      lastTransitionTime: '2026-12-25T05:09:42Z'
    - type: ContainersReady
      status: 'True'
      lastTransitionTime: '2026-12-25T05:09:42Z'
    - type: Ready
      status: 'True'
      lastTransitionTime: '2026-12-25T05:09:42Z'
    hostIP: 198.51.100.10
    podIP: 10.244.10.2
    startTime: '2026-12-25T05:09:42Z'
- apiVersion: v1
  kind: Node
  metadata:
    name: node-1
    uid: 896a7661-1957-4b08-8f6c-a66dc6282be1
    creationTimestamp: '2026-12-25T05:09:42Z'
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
      lastHeartbeatTime: '2026-12-25T06:09:44Z'
      lastTransitionTime: '2026-12-25T05:09:42Z'
      reason: KubeletHasSufficientMemory
    - type: DiskPressure
      status: 'False'
      lastHeartbeatTime: '2026-12-25T06:09:44Z'
      lastTransitionTime: '2026-12-25T05:09:42Z'
      reason: KubeletHasNoDiskPressure
    - type: PIDPressure
      status: 'False'
      lastHeartbeatTime: '2026-12-25T06:09:44Z'
      lastTransitionTime: '2026-12-25T05:09:42Z'
      reason: KubeletHasSufficientPID
    - type: Ready
      status: 'True'
      lastHeartbeatTime: '2026-12-25T06:09:44Z'
      lastTransitionTime: '2026-12-25T05:09:42Z'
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
