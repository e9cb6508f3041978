apiVersion: v1
kind: List
items:
- apiVersion: v1
  kind: Service
  metadata:
    name: db
    namespace: shop
    uid: db353849-1d66-4bd2-83dd-231c4efa79e8
    creationTimestamp: '2026-12-25T05:10:05Z'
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
  kind: Service
  metadata:
    name: db-read
    namespace: shop
    uid: 1fba0745-bcff-48a8-851b-3f5ddcb3fa2c
    creationTimestamp: '2026-12-25T05:10:05Z'
  spec:
    ports:
    - name: http
      protocol: TCP
      port: 80
      targetPort: 8080
    selector:
      app: db
      role: replica
    clusterIP: 10.99.234.25
    clusterIPs:
    - 10.99.234.25
    type: ClusterIP
  status: {}
- apiVersion: v1
  kind: Service
  metadata:
    name: legacy
    namespace: shop
    uid: 7f1d5ffa-171e-41bc-96d5-241de227201b
    creationTimestamp: '2026-12-25T05:10:05Z'
  spec:
    ports:
    - name: http
      protocol: TCP
      port: 80
      targetPort: 8080
    clusterIP: 10.99.87.78
    clusterIPs:
    - 10.99.87.78
    type: ClusterIP
  status: {}
- apiVersion: v1
  kind: Service
  metadata:
    name: payments
    namespace: shop
    uid: 43142d23-f9b5-41c9-b183-2d01f741305f
    creationTimestamp: '2026-12-25T05:10:05Z'
  spec:
    ports:
    - name: http
      protocol: TCP
      port: 80
      targetPort: 80
    type: ExternalName
    externalName: payments.example.com
  status: {}
- apiVersion: v1
  kind: Service
  metadata:
    name: worker
    namespace: shop
    uid: 766e4e88-4d78-4273-868a-db7a6a1f29a3
    creationTimestamp: '2026-12-25T05:10:05Z'
  spec:
    ports:
    - name: http
      protocol: TCP
      port: 80
      targetPort: 8080
    selector:
      app: worker
    clusterIP: 10.98.150.86
    clusterIPs:
    - 10.98.150.86
    type: ClusterIP
  status: {}
- apiVersion: v1
  kind: Service
  metadata:
    name: workers
    namespace: shop
    uid: 2eae85ce-9bf7-4d07-8c00-c30e1a8e2e27
    creationTimestamp: '2026-12-25T05:10:05Z'
  spec:
    ports:
    - name: http
      protocol: TCP
      port: 80
      targetPort: 9999
    selector:
      app: workers
    clusterIP: 10.111.212.234
    clusterIPs:
    - 10.111.212.234
    type: ClusterIP
  status: {}
- apiVersion: v1
  kind: Endpoints
  metadata:
    name: db
    namespace: shop
    uid: 85637070-a8a2-4095-9131-9de469e33698
    creationTimestamp: '2026-12-25T05:10:05Z'
    labels:
      endpoints.kubernetes.io/managed-by: endpoint-controller
      service.kubernetes.io/headless: ''
    annotations:
      endpoints.kubernetes.io/last-change-trigger-time: '2026-12-25T05:10:05Z'
  subsets:
  - addresses:
    - ip: 10.244.10.3
      hostname: db-0
      nodeName: node-1
      targetRef:
        kind: Pod
        namespace: shop
        name: db-0
        uid: 1ea9e148-2940-4de6-88d5-c31b2b81eb37
    ports:
    - name: http
      port: 8080
      protocol: TCP
- apiVersion: v1
  kind: Endpoints
  metadata:
    name: db-read
    namespace: shop
    uid: 106c8eac-110c-41fa-b871-6c977335b477
    creationTimestamp: '2026-12-25T05:10:05Z'
    labels:
      endpoints.kubernetes.io/managed-by: endpoint-controller
    annotations:
      endpoints.kubernetes.io/last-change-trigger-time: '2026-12-25T05:10:05Z'
- apiVersion: v1
  kind: Endpoints
  metadata:
    name: worker
    namespace: shop
    uid: 01d66d8b-3bd9-4537-909d-e0341d8d02ce
    creationTimestamp: '2026-12-25T05:10:05Z'
    labels:
      endpoints.kubernetes.io/managed-by: endpoint-controller
    annotations:
      endpoints.kubernetes.io/last-change-trigger-time: '2026-12-25T05:10:05Z'
- apiVersion: v1
  kind: Endpoints
  metadata:
    name: workers
    namespace: shop
    uid: f346cba7-8c1e-4a06-b882-308d6d49ea0d
    creationTimestamp: '2026-12-25T05:10:05Z'
    labels:
      endpoints.kubernetes.io/managed-by: endpoint-controller
    annotations:
      endpoints.kubernetes.io/last-change-trigger-time: '2026-12-25T05:10:05Z'
  subsets:
  - addresses:
    - ip: 10.244.10.2
      nodeName: node-1
      targetRef:
        kind: Pod
        namespace: shop
        name: workers-577cffc446-2kqf2
        uid: ee959c27-b445-41b8-8971-8357d7fcce55
    ports:
    - name: http
      port: 9999
      protocol: TCP
- apiVersion: apps/v1
  kind: Deployment
  metadata:
    name: worker
    namespace: shop
    uid: 9b48259c-a61f-441c-9313-adf6cc66cb4d
    generation: 1
    creationTimestamp: '2026-12-25T05:10:05Z'
    labels:
      app: worker
    annotations:
      deployment.kubernetes.io/revision: '1'
  spec:
    replicas: 0
    selector:
      matchLabels:
        app: worker
    template:
      metadata:
        labels:
          app: worker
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
    conditions:
    - type: Available
      status: 'True'
      lastUpdateTime: '2026-12-25T05:10:05Z'
      lastTransitionTime: '2026-12-25T05:10:05Z'
      reason: MinimumReplicasAvailable
      message: Deployment has minimum availability.
    - type: Progressing
      status: 'True'
      lastUpdateTime: '2026-12-25T05:10:05Z'
      lastTransitionTime: '2026-12-25T05:10:05Z'
      reason: NewReplicaSetAvailable
      message: ReplicaSet "worker-c9784b5f8" has successfully progressed.
- apiVersion: apps/v1
  kind: Deployment
  metadata:
    name: workers
    namespace: shop
    uid: bb61e99d-4e64-4037-b907-0c96e580a88c
    generation: 1
    creationTimestamp: '2026-12-25T05:10:05Z'
    labels:
      app: workers
    annotations:
      deployment.kubernetes.io/revision: '1'
  spec:
    replicas: 1
    selector:
      matchLabels:
        app: workers
    template:
      metadata:
        labels:
          app: workers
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
      lastUpdateTime: '2026-12-25T05:10:05Z'
      lastTransitionTime: '2026-12-25T05:10:05Z'
      reason: MinimumReplicasAvailable
      message: Deployment has minimum availability.
    - type: Progressing
      status: 'True'
      lastUpdateTime: '2026-12-25T05:10:05Z'
      lastTransitionTime: '2026-12-25T05:10:05Z'
      reason: NewReplicaSetAvailable
      message: ReplicaSet "workers-577cffc446" has successfully progressed.
- apiVersion: apps/v1
  kind: ReplicaSet
  metadata:
    name: worker-c9784b5f8
    namespace: shop
    uid: fe2d72be-72d1-4da0-96ec-42eb7ddaa955
    generation: 1
    creationTimestamp: '2026-12-25T05:10:05Z'
    labels:
      app: worker
      pod-template-hash: c9784b5f8
    annotations:
      deployment.kubernetes.io/desired-replicas: '0'
      deployment.kubernetes.io/max-replicas: '0'
      deployment.kubernetes.io/revision: '1'
    ownerReferences:
    - apiVersion: apps/v1
      kind: Deployment
      name: worker
      uid: 9b48259c-a61f-441c-9313-adf6cc66cb4d
      controller: true
  spec:
    replicas: 0
    selector:
      matchLabels:
        app: worker
        pod-template-hash: c9784b5f8
    template:
      metadata:
        labels:
          app: worker
          pod-template-hash: c9784b5f8
      spec:
        containers:
        - name: main
          image: registry.example.com/app:1
        restartPolicy: Always
        terminationGracePeriodSeconds: 30
  status:
    replicas: 0
    observedGeneration: 1
- apiVersion: apps/v1
  kind: ReplicaSet
  metadata:
    name: workers-577cffc446
    namespace: shop
    uid: 1a037ab7-8dd7-4f42-9fe3-9c7b3f69b5b9
    generation: 1
    creationTimestamp: '2026-12-25T05:10:05Z'
    labels:
      app: workers
      pod-template-hash: 577cffc446
    annotations:
      deployment.kubernetes.io/desired-replicas: '1'
      deployment.kubernetes.io/max-replicas: '2'
      deployment.kubernetes.io/revision: '1'
    ownerReferences:
    - apiVersion: apps/v1
      kind: Deployment
      name: workers
      uid: bb61e99d-4e64-4037-b907-0c96e580a88c
      controller: true
  spec:
    replicas: 1
    selector:
      matchLabels:
        app: workers
        pod-template-hash: 577cffc446
    template:
      metadata:
        labels:
          app: workers
          pod-template-hash: 577cffc446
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
- apiVersion: apps/v1
  kind: StatefulSet
  metadata:
    name: db
    namespace: shop
    uid: 5f5a2acb-59b7-4103-84f9-58b78b0beb7b
    generation: 1
    creationTimestamp: '2026-12-25T05:10:05Z'
    labels:
      app: db
      role: primary
  spec:
    replicas: 1
    selector:
      matchLabels:
        app: db
        role: primary
    template:
      metadata:
        labels:
          app: db
          role: primary
      spec:
        containers:
        - name: main
          image: registry.example.com/app:1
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
    replicas: 1
    readyReplicas: 1
    currentReplicas: 1
    updatedReplicas: 1
    currentRevision: db-54d54c9c69
    updateRevision: db-54d54c9c69
    collisionCount: 0
    availableReplicas: 1
- apiVersion: v1
  kind: Pod
  metadata:
    name: db-0
    namespace: shop
    uid: 1ea9e148-2940-4de6-88d5-c31b2b81eb37
    generation: 1
    creationTimestamp: '2026-12-25T05:10:05Z'
    labels:
      app: db
      apps.kubernetes.io/pod-index: '0'
      controller-revision-hash: db-54d54c9c69
      role: primary
      statefulset.kubernetes.io/pod-name: db-0
    ownerReferences:
    - apiVersion: apps/v1
      kind: StatefulSet
      name: db
      uid: 5f5a2acb-59b7-4103-84f9-58b78b0beb7b
      controller: true
  spec:
    volumes: []
    containers:
    - name: main
      image: registry.example.com/app:1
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
      lastTransitionTime: '2026-12-25T05:10:05Z'
    - type: Initialized
      status: 'True'
      lastTransitionTime: '2026-12-25T05:10:05Z'
    - type: ContainersReady
      status: 'True'
      lastTransitionTime: '2026-12-25T05:10:05Z'
    - type: Ready
      status: 'True'
      lastTransitionTime: '2026-12-25T05:10:05Z'
    hostIP: 198.51.100.10
    podIP: 10.244.10.3
    startTime: '2026-12-25T05:10:05Z'
- apiVersion: v1
  kind: Pod
  metadata:
    name: workers-577cffc446-2kqf2
    namespace: shop
    uid: ee959c27-b445-41b8-8971-8357d7fcce55
    generation: 1
    creationTimestamp: '2026-12-25T05:10:05Z'
    labels:
      app: workers
      pod-template-hash: 577cffc446
    ownerReferences:
    - apiVersion: apps/v1
      kind: ReplicaSet
      name: workers-577cffc446
      uid: 1a037ab7-8dd7-4f42-9fe3-9c7b3f69b5b9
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
      lastTransitionTime: '2026-12-25T05:10:05Z'
    - type: Initialized
      status: 'True'
      lastTransitionTime: '2026-12-25T05:10:05Z'
    - type: ContainersReady
      status: 'True'
      lastTransitionTime: '2026-12-25T05:10:05Z'
    - type: Ready
      status: 'True'
      lastTransitionTime: '2026-12-25T05:10:05Z'
    hostIP: 198.51.100.10
    podIP: 10.244.10.2
    startTime: '2026-12-25T05:10:05Z'
- apiVersion: networking.k8s.io/v1
  kind: Ingress
  metadata:
    name: pay
    namespace: shop
    uid: 315b4633-f043-464f-b594-32ca895e75b1
    generation: 1
    creationTimestamp: '2026-12-25T05:10:05Z'
  spec:
    rules:
    - host: pay.example.com
      http:
        paths:
        - path: /
          pathType: Prefix
          backend:
            service:
              name: payments
              port:
                number: 443
  status:
    loadBalancer:
      ingress:
      - ip: 203.0.113.7
- apiVersion: networking.k8s.io/v1
  kind: IngressClass
  metadata:
    name: public
    uid: 9dcb26e5-4cdd-4a78-9c30-cdfb064a68ea
    generation: 1
    creationTimestamp: '2026-12-25T05:10:05Z'
  spec:
    controller: example.com/ingress
- apiVersion: v1
  kind: Node
  metadata:
    name: node-1
    uid: ad99ca3d-ffd2-46d8-8e2c-047acbae29c5
    creationTimestamp: '2026-12-25T05:10:05Z'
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
      lastHeartbeatTime: '2026-12-25T06:10:07Z'
      lastTransitionTime: '2026-12-25T05:10:05Z'
      reason: KubeletHasSufficientMemory
    - type: DiskPressure
      status: 'False'
      lastHeartbeatTime: '2026-12-25T06:10:07Z'
      lastTransitionTime: '2026-12-25T05:10:05Z'
      reason: KubeletHasNoDiskPressure
    - type: PIDPressure
      status: 'False'
      lastHeartbeatTime: '2026-12-25T06:10:07Z'
      lastTransitionTime: '2026-12-25T05:10:05Z'
      reason: KubeletHasSufficientPID
    - type: Ready
      status: 'True'
      lastHeartbeatTime: '2026-12-25T06:10:07Z'
      lastTransitionTime: '2026-12-25T05:10:05Z'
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
