apiVersion: v1
items:
- apiVersion: v1
  kind: Node
  metadata:
    creationTimestamp: '2025-03-01T08:00:00Z'
    labels:
      kubernetes.io/hostname: w1
      kubernetes.io/os: linux
    name: w1
    resourceVersion: '7'
    uid: 59366f4d-816e-5b6b-ba70-b1636eecac1b
  spec: {}
  status:
    addresses:
    - address: 192.0.2.1
      type: InternalIP
    allocatable:
      cpu: '4'
      memory: 8Gi
      pods: '110'
    capacity:
      cpu: '4'
      memory: 8Gi
      pods: '110'
    conditions:
    - lastHeartbeatTime: '2025-03-10T12:00:00Z'
      lastTransitionTime: '2025-03-01T08:00:00Z'
      status: 'True'
      type: Ready
    nodeInfo:
      kubeletVersion: v1.30.4
- apiVersion: v1
  kind: Node
  metadata:
    creationTimestamp: '2025-03-01T08:00:00Z'
    labels:
      kubernetes.io/hostname: w2
      kubernetes.io/os: linux
    name: w2
    resourceVersion: '7'
    uid: 8b1581d0-f0e9-5e1c-9f2f-8f73ff317120
  spec: {}
  status:
    addresses:
    - address: 192.0.2.2
      type: InternalIP
    allocatable:
      cpu: '4'
      memory: 8Gi
      pods: '110'
    capacity:
      cpu: '4'
      memory: 8Gi
      pods: '110'
    conditions:
    - lastHeartbeatTime: '2025-03-10T12:00:00Z'
      lastTransitionTime: '2025-03-01T08:00:00Z'
      status: 'True'
      type: Ready
    nodeInfo:
      kubeletVersion: v1.30.4
- apiVersion: apps/v1
  kind: StatefulSet
  metadata:
    creationTimestamp: '2025-03-01T08:00:00Z'
    labels:
      app: zk
    name: zk
    namespace: shop
    resourceVersion: '7'
    uid: ad201ff8-0784-5525-8d4c-13f99484b2d6
  spec:
    podManagementPolicy: Parallel
    replicas: 3
    selector:
      matchLabels:
        app: zk
    serviceName: zk
    template:
      metadata:
        labels:
          app: zk
      spec:
        containers:
        - image: registry.example.com/app:1
          name: main
          readinessProbe:
            exec:
              command:
              - quorum
  status:
    availableReplicas: 0
    readyReplicas: 0
    replicas: 3
    updatedReplicas: 3
- apiVersion: v1
  kind: Service
  metadata:
    creationTimestamp: '2025-03-01T08:00:00Z'
    name: zk
    namespace: shop
    resourceVersion: '7'
    uid: 57bbac5d-8bfa-54bd-bc98-c44e2493f8f4
  spec:
    clusterIP: None
    ports:
    - name: p
      port: 80
      protocol: TCP
      targetPort: 80
    selector:
      app: zk
    type: ClusterIP
- apiVersion: v1
  kind: Endpoints
  metadata:
    creationTimestamp: '2025-03-01T08:00:00Z'
    name: zk
    namespace: shop
    resourceVersion: '7'
    uid: 38df7c7c-f7b3-5409-b776-bf59904ac4a6
  subsets:
  - notReadyAddresses:
    - ip: 10.244.1.57
      nodeName: w1
      targetRef:
        kind: Pod
        name: zk-0
        namespace: shop
    - ip: 10.244.1.58
      nodeName: w1
      targetRef:
        kind: Pod
        name: zk-1
        namespace: shop
    - ip: 10.244.1.59
      nodeName: w1
      targetRef:
        kind: Pod
        name: zk-2
        namespace: shop
    ports:
    - name: p
      port: 80
- apiVersion: v1
  kind: Pod
  metadata:
    creationTimestamp: '2025-03-10T11:00:00Z'
    labels:
      app: zk
    name: zk-0
    namespace: shop
    ownerReferences:
    - apiVersion: apps/v1
      controller: true
      kind: StatefulSet
      name: zk
      uid: ad201ff8-0784-5525-8d4c-13f99484b2d6
    resourceVersion: '7'
    uid: d823ad55-80cc-5d21-85d6-65d11df63c93
  spec:
    containers:
    - image: registry.example.com/app:1
      name: main
      readinessProbe:
        exec:
          command:
          - quorum
    hostname: zk-0
    nodeName: w1
    subdomain: zk
  status:
    conditions:
    - lastTransitionTime: '2025-03-10T11:00:00Z'
      status: 'True'
      type: PodScheduled
    - lastTransitionTime: '2025-03-10T11:00:00Z'
      status: 'False'
      type: Ready
    containerStatuses:
    - image: registry.example.com/app:1
      name: main
      ready: false
      restartCount: 0
      state:
        running:
          startedAt: '2025-03-10T11:00:00Z'
    phase: Running
    podIP: 10.244.1.57
    startTime: '2025-03-10T11:00:00Z'
- apiVersion: v1
  kind: Pod
  metadata:
    creationTimestamp: '2025-03-10T11:00:00Z'
    labels:
      app: zk
    name: zk-1
    namespace: shop
    ownerReferences:
    - apiVersion: apps/v1
      controller: true
      kind: StatefulSet
      name: zk
      uid: ad201ff8-0784-5525-8d4c-13f99484b2d6
    resourceVersion: '7'
    uid: 9ee334f4-8e6e-5ba8-a577-b52447b13d35
  spec:
    containers:
    - image: registry.example.com/app:1
      name: main
      readinessProbe:
        exec:
          command:
          - quorum
    hostname: zk-1
    nodeName: w1
    subdomain: zk
  status:
    conditions:
    - lastTransitionTime: '2025-03-10T11:00:00Z'
      status: 'True'
      type: PodScheduled
    - lastTransitionTime: '2025-03-10T11:00:00Z'
      status: 'False'
      type: Ready
    containerStatuses:
    - image: registry.example.com/app:1
      name: main
      ready: false
      restartCount: 0
      state:
        running:
          startedAt: '2025-03-10T11:00:00Z'
    phase: Running
    podIP: 10.244.1.58
    startTime: '2025-03-10T11:00:00Z'
- apiVersion: v1
  kind: Pod
  metadata:
    creationTimestamp: '2025-03-10T11:00:00Z'
    labels:
      app: zk
    name: zk-2
    namespace: shop
    ownerReferences:
    - apiVersion: apps/v1
      controller: true
      kind: StatefulSet
      name: zk
      uid: ad201ff8-0784-5525-8d4c-13f99484b2d6
    resourceVersion: '7'
    uid: bbcaf34a-f693-5dc6-8539-aa857715d681
  spec:
    containers:
    - image: registry.example.com/app:1
      name: main
      readinessProbe:
        exec:
          command:
          - quorum
    hostname: zk-2
    nodeName: w1
    subdomain: zk
  status:
    conditions:
    - lastTransitionTime: '2025-03-10T11:00:00Z'
      status: 'True'
      type: PodScheduled
    - lastTransitionTime: '2025-03-10T11:00:00Z'
      status: 'False'
      type: Ready
    containerStatuses:
    - image: registry.example.com/app:1
      name: main
      ready: false
      restartCount: 0
      state:
        running:
          startedAt: '2025-03-10T11:00:00Z'
    phase: Running
    podIP: 10.244.1.59
    startTime: '2025-03-10T11:00:00Z'
kind: List
