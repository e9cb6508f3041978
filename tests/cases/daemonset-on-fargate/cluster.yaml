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
- apiVersion: v1
  kind: Node
  metadata:
    creationTimestamp: '2025-03-01T08:00:00Z'
    labels:
      eks.amazonaws.com/compute-type: fargate
      kubernetes.io/hostname: fargate-ip-1
      kubernetes.io/os: linux
    name: fargate-ip-1
    resourceVersion: '7'
    uid: 5f2c01aa-fe7a-5d35-a632-d2e6cb071462
  spec:
    taints:
    - effect: NoSchedule
      key: eks.amazonaws.com/compute-type
      value: fargate
  status:
    addresses:
    - address: 192.0.2.7
      type: InternalIP
    allocatable:
      cpu: '4'
      memory: 8Gi
      pods: '1'
    capacity:
      cpu: '4'
      memory: 8Gi
      pods: '1'
    conditions:
    - lastHeartbeatTime: '2025-03-10T12:00:00Z'
      lastTransitionTime: '2025-03-01T08:00:00Z'
      status: 'True'
      type: Ready
    nodeInfo:
      kubeletVersion: v1.30.4
- apiVersion: apps/v1
  kind: DaemonSet
  metadata:
    creationTimestamp: '2025-03-01T08:00:00Z'
    labels:
      app: agent
    name: agent
    namespace: mon
    resourceVersion: '7'
    uid: b5353453-033e-58ba-8144-abcb6a1cfa55
  spec:
    selector:
      matchLabels:
        app: agent
    template:
      metadata:
        labels:
          app: agent
      spec:
        containers:
        - image: registry.example.com/app:1
          name: main
        tolerations:
        - operator: Exists
  status:
    currentNumberScheduled: 3
    desiredNumberScheduled: 3
    numberAvailable: 2
    numberReady: 2
    updatedNumberScheduled: 3
- apiVersion: v1
  kind: Pod
  metadata:
    creationTimestamp: '2025-03-10T11:00:00Z'
    labels:
      app: agent
    name: agent-a
    namespace: mon
    ownerReferences:
    - apiVersion: apps/v1
      controller: true
      kind: DaemonSet
      name: agent
      uid: b5353453-033e-58ba-8144-abcb6a1cfa55
    resourceVersion: '7'
    uid: b9bb2f14-4bac-557e-ac62-088fde4c44cc
  spec:
    containers:
    - image: registry.example.com/app:1
      name: main
    nodeName: w1
    tolerations:
    - operator: Exists
  status:
    conditions:
    - lastTransitionTime: '2025-03-10T11:00:00Z'
      status: 'True'
      type: PodScheduled
    - lastTransitionTime: '2025-03-10T11:00:00Z'
      status: 'True'
      type: Ready
    containerStatuses:
    - image: registry.example.com/app:1
      name: main
      ready: true
      restartCount: 0
      state:
        running:
          startedAt: '2025-03-10T11:00:00Z'
    phase: Running
    podIP: 10.244.1.45
    startTime: '2025-03-10T11:00:00Z'
- apiVersion: v1
  kind: Pod
  metadata:
    creationTimestamp: '2025-03-10T11:00:00Z'
    labels:
      app: agent
    name: agent-b
    namespace: mon
    ownerReferences:
    - apiVersion: apps/v1
      controller: true
      kind: DaemonSet
      name: agent
      uid: b5353453-033e-58ba-8144-abcb6a1cfa55
    resourceVersion: '7'
    uid: 66b71465-2d1b-5f24-b1d4-c814dbfcdf56
  spec:
    containers:
    - image: registry.example.com/app:1
      name: main
    nodeName: w2
    tolerations:
    - operator: Exists
  status:
    conditions:
    - lastTransitionTime: '2025-03-10T11:00:00Z'
      status: 'True'
      type: PodScheduled
    - lastTransitionTime: '2025-03-10T11:00:00Z'
      status: 'True'
      type: Ready
    containerStatuses:
    - image: registry.example.com/app:1
      name: main
      ready: true
      restartCount: 0
      state:
        running:
          startedAt: '2025-03-10T11:00:00Z'
    phase: Running
    podIP: 10.244.1.46
    startTime: '2025-03-10T11:00:00Z'
- apiVersion: v1
  kind: Pod
  metadata:
    creationTimestamp: '2025-03-10T11:00:00Z'
    labels:
      app: agent
    name: agent-c
    namespace: mon
    ownerReferences:
    - apiVersion: apps/v1
      controller: true
      kind: DaemonSet
      name: agent
      uid: b5353453-033e-58ba-8144-abcb6a1cfa55
    resourceVersion: '7'
    uid: 68e12d72-54ba-5461-bded-b682795ff01f
  spec:
    affinity:
      nodeAffinity:
        requiredDuringSchedulingIgnoredDuringExecution:
          nodeSelectorTerms:
          - matchFields:
            - key: metadata.name
              operator: In
              values:
              - fargate-ip-1
    containers:
    - image: registry.example.com/app:1
      name: main
    tolerations:
    - operator: Exists
  status:
    conditions:
    - lastTransitionTime: '2025-03-10T11:00:00Z'
      message: '0/2 nodes are available: 1 Too many pods, 1 node(s) didn''t match
        Pod''s node affinity/selector.'
      reason: Unschedulable
      status: 'False'
      type: PodScheduled
    phase: Pending
- apiVersion: apps/v1
  kind: Deployment
  metadata:
    creationTimestamp: '2025-03-01T08:00:00Z'
    labels:
      app: web
    name: web
    namespace: shop
    resourceVersion: '7'
    uid: 751c7d32-1646-5b61-b512-bd93c71903be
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
        - image: registry.example.com/app:1
          name: main
  status:
    availableReplicas: 1
    readyReplicas: 1
    replicas: 1
    updatedReplicas: 1
- apiVersion: apps/v1
  kind: ReplicaSet
  metadata:
    creationTimestamp: '2025-03-01T08:00:00Z'
    labels:
      app: web
    name: web-6d5f
    namespace: shop
    ownerReferences:
    - apiVersion: apps/v1
      controller: true
      kind: Deployment
      name: web
      uid: 751c7d32-1646-5b61-b512-bd93c71903be
    resourceVersion: '7'
    uid: d1a70360-3746-526b-bf8f-90e57aeee671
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
        - image: registry.example.com/app:1
          name: main
  status:
    availableReplicas: 1
    readyReplicas: 1
    replicas: 1
    updatedReplicas: 1
- apiVersion: v1
  kind: Pod
  metadata:
    creationTimestamp: '2025-03-10T11:00:00Z'
    labels:
      app: web
    name: web-6d5f-x0
    namespace: shop
    ownerReferences:
    - apiVersion: apps/v1
      controller: true
      kind: ReplicaSet
      name: web-6d5f
      uid: d1a70360-3746-526b-bf8f-90e57aeee671
    resourceVersion: '7'
    uid: 6f66197b-c434-533a-8641-e292cf3d3170
  spec:
    containers:
    - image: registry.example.com/app:1
      name: main
    nodeName: fargate-ip-1
  status:
    conditions:
    - lastTransitionTime: '2025-03-10T11:00:00Z'
      status: 'True'
      type: PodScheduled
    - lastTransitionTime: '2025-03-10T11:00:00Z'
      status: 'True'
      type: Ready
    containerStatuses:
    - image: registry.example.com/app:1
      name: main
      ready: true
      restartCount: 0
      state:
        running:
          startedAt: '2025-03-10T11:00:00Z'
    phase: Running
    podIP: 10.244.1.48
    startTime: '2025-03-10T11:00:00Z'
kind: List
