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
  kind: Deployment
  metadata:
    creationTimestamp: '2025-03-01T08:00:00Z'
    labels:
      app: ksm
    name: ksm
    namespace: mon
    resourceVersion: '7'
    uid: 9392b408-4d20-50cd-a45e-739408e1b8a6
  spec:
    replicas: 1
    selector:
      matchLabels:
        app: ksm
    template:
      metadata:
        labels:
          app: ksm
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
      app: ksm
    name: ksm-6d5f
    namespace: mon
    ownerReferences:
    - apiVersion: apps/v1
      controller: true
      kind: Deployment
      name: ksm
      uid: 9392b408-4d20-50cd-a45e-739408e1b8a6
    resourceVersion: '7'
    uid: 0d9e5de8-3bdd-5c2e-9c64-b01ecfa9b5d9
  spec:
    replicas: 1
    selector:
      matchLabels:
        app: ksm
    template:
      metadata:
        labels:
          app: ksm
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
      app: ksm
    name: ksm-6d5f-x0
    namespace: mon
    ownerReferences:
    - apiVersion: apps/v1
      controller: true
      kind: ReplicaSet
      name: ksm-6d5f
      uid: 0d9e5de8-3bdd-5c2e-9c64-b01ecfa9b5d9
    resourceVersion: '7'
    uid: baddf284-808a-5573-99d0-ec893f333355
  spec:
    containers:
    - image: registry.example.com/app:1
      name: main
    nodeName: w1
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
    podIP: 10.244.1.16
    startTime: '2025-03-10T11:00:00Z'
- apiVersion: v1
  kind: Service
  metadata:
    creationTimestamp: '2025-03-01T08:00:00Z'
    name: kubernetes
    namespace: default
    resourceVersion: '7'
    uid: 07b854c1-0ad8-5801-88b5-d06581347417
  spec:
    clusterIP: 10.96.0.1
    ports:
    - name: p
      port: 443
      protocol: TCP
      targetPort: 443
    type: ClusterIP
- apiVersion: v1
  kind: Service
  metadata:
    creationTimestamp: '2025-03-01T08:00:00Z'
    name: ksm
    namespace: mon
    resourceVersion: '7'
    uid: e9c2bc02-15f1-5fea-a761-05c706b1968d
  spec:
    clusterIP: 10.96.4.4
    ports:
    - name: p
      port: 80
      protocol: TCP
      targetPort: 80
    selector:
      app: ksm
    type: ClusterIP
kind: List
