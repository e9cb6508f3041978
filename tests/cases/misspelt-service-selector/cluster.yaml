apiVersion: v1
kind: List
items:
- apiVersion: v1
  kind: Service
  metadata:
    name: public
    namespace: shop
    uid: 3a8deae4-4b51-4d88-9c25-153d29317529
    creationTimestamp: '2026-12-25T05:09:35Z'
  spec:
    ports:
    - name: http
      protocol: TCP
      port: 80
      targetPort: 8080
    selector:
      app: storefornt
    clusterIP: 10.103.231.95
    clusterIPs:
    - 10.103.231.95
    type: ClusterIP
  status: {}
- apiVersion: v1
  kind: Endpoints
  metadata:
    name: public
    namespace: shop
    uid: 7d69b995-c4f8-4090-a9c7-65b7ee67d28b
    creationTimestamp: '2026-12-25T05:09:35Z'
    labels:
      endpoints.kubernetes.io/managed-by: endpoint-controller
    annotations:
      endpoints.kubernetes.io/last-change-trigger-time: '2026-12-25T05:09:35Z'
- apiVersion: apps/v1
  kind: Deployment
  metadata:
    name: storefront
    namespace: shop
    uid: 77022f99-0cc4-46d0-954d-4e3dc4715cf2
    generation: 1
    creationTimestamp: '2026-12-25T05:09:35Z'
    labels:
      app: storefront
    annotations:
      deployment.kubernetes.io/revision: '1'
  spec:
    replicas: 1
    selector:
      matchLabels:
        app: storefront
    template:
      metadata:
        labels:
          app: storefront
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
      lastUpdateTime: '2026-12-25T05:09:35Z'
      lastTransitionTime: '2026-12-25T05:09:35Z'
      reason: MinimumReplicasAvailable
      message: Deployment has minimum availability.
    - type: Progressing
      status: 'True'
      lastUpdateTime: '2026-12-25T05:09:35Z'
      lastTransitionTime: '2026-12-25T05:09:35Z'
      reason: NewReplicaSetAvailable
      message: ReplicaSet "storefront-6c6f7965ff" has successfully progressed.
- apiVersion: apps/v1
  kind: ReplicaSet
  metadata:
    name: storefront-6c6f7965ff
    namespace: shop
    uid: 7bb0f142-340e-4b71-8e3b-9d1a8a4595b7
    generation: 1
    creationTimestamp: '2026-12-25T05:09:35Z'
    labels:
      app: storefront
      pod-template-hash: 6c6f7965ff
    annotations:
      deployment.kubernetes.io/desired-replicas: '1'
      deployment.kubernetes.io/max-replicas: '2'
      deployment.kubernetes.io/revision: '1'
    ownerReferences:
    - apiVersion: apps/v1
      kind: Deployment
      name: storefront
      uid: 77022f99-0cc4-46d0-954d-4e3dc4715cf2
      controller: true
  spec:
    replicas: 1
    selector:
      matchLabels:
        app: storefront
        pod-template-hash: 6c6f7965ff
    template:
      metadata:
        labels:
          app: storefront
          pod-template-hash: 6c6f7965ff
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
    name: storefront-6c6f7965ff-72qfz
    namespace: shop
    uid: 965e15a2-3b05-4a21-8e8f-e6dcf2d0b3f1
    generation: 1
    creationTimestamp: '2026-12-25T05:09:35Z'
    labels:
      app: storefront
      pod-template-hash: 6c6f7965ff
    ownerReferences:
    - apiVersion: apps/v1
      kind: ReplicaSet
      name: storefront-6c6f7965ff
      uid: 7bb0f142-340e-4b71-8e3b-9d1a8a4595b7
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
      lastTransitionTime: '2026-12-25T05:09:35Z'
    - type: Initialized
      status: 'True'
      lastTransitionTime: '2026-12-25T05:09:35Z'
    - type: ContainersReady
      status: 'True'
      lastTransitionTime: '2026-12-25T05:09:35Z'
    - type: Ready
      status: 'True'
      lastTransitionTime: '2026-12-25T05:09:35Z'
    hostIP: 198.51.100.10
    podIP: 10.244.10.2
    startTime: '2026-12-25T05:09:35Z'
- apiVersion: v1
  kind: Node
  metadata:
    name: node-1
    uid: 15ffc2b1-847a-40c8-aa9a-3bc87a0e8063
    creationTimestamp: '2026-12-25T05:09:34Z'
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
      lastHeartbeatTime: '2026-12-25T06:09:36Z'
      lastTransitionTime: '2026-12-25T05:09:34Z'
      reason: KubeletHasSufficientMemory
    - type: DiskPressure
      status: 'False'
      lastHeartbeatTime: '2026-12-25T06:09:36Z'
      lastTransitionTime: '2026-12-25T05:09:34Z'
      reason: KubeletHasNoDiskPressure
    - type: PIDPressure
      status: 'False'
      lastHeartbeatTime: '2026-12-25T06:09:36Z'
      lastTransitionTime: '2026-12-25T05:09:34Z'
      reason: KubeletHasSufficientPID
    - type: Ready
      status: 'True'
      lastHeartbeatTime: '2026-12-25T06:09:36Z'
      lastTransitionTime: '2026-12-25T05:09:34Z'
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
