apiVersion: v1
kind: List
items:
- apiVersion: v1
  kind: PersistentVolumeClaim
  metadata:
    name: scratch
    namespace: shop
    uid: 589578c4-b85a-41da-9792-8b28c5f64dae
    creationTimestamp: '2026-12-25T05:10:16Z'
    finalizers:
    - kubernetes.io/pvc-protection
  spec:
    accessModes:
    - ReadWriteOnce
    resources:
      requests:
        storage: 1Gi
    storageClassName: local
    volumeMode: Filesystem
  status:
    phase: Pending
- apiVersion: storage.k8s.io/v1
  kind: StorageClass
  metadata:
    name: local
    uid: 59d8f9e7-bec0-4282-baee-6a60260788f2
    creationTimestamp: '2026-12-25T05:10:16Z'
  provisioner: kubernetes.io/no-provisioner
  reclaimPolicy: Delete
  volumeBindingMode: WaitForFirstConsumer
- apiVersion: v1
  kind: PersistentVolume
  metadata:
    name: kept
    uid: e40debe7-1524-44a6-983b-fbaceab4e172
    creationTimestamp: '2026-12-25T05:10:16Z'
    annotations:
      pv.kubernetes.io/bound-by-controller: 'yes'
    finalizers:
    - kubernetes.io/pv-protection
  spec:
    capacity:
      storage: 1Gi
    hostPath:
      path: /srv/kept
      type: ''
    accessModes:
    - ReadWriteOnce
    claimRef:
      kind: PersistentVolumeClaim
      namespace: shop
      name: gone
      uid: 89547fa9-3893-42fc-bfe5-fb5c708de9da
      apiVersion: v1
    persistentVolumeReclaimPolicy: Retain
    volumeMode: Filesystem
  status:
    phase: Released
    lastPhaseTransitionTime: '2026-12-25T05:10:16Z'
- apiVersion: v1
  kind: Node
  metadata:
    name: node-1
    uid: 502f4d75-96f0-4d15-aad0-6febf39593ad
    creationTimestamp: '2026-12-25T05:10:16Z'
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
      lastHeartbeatTime: '2026-12-25T06:10:18Z'
      lastTransitionTime: '2026-12-25T05:10:16Z'
      reason: KubeletHasSufficientMemory
    - type: DiskPressure
      status: 'False'
      lastHeartbeatTime: '2026-12-25T06:10:18Z'
      lastTransitionTime: '2026-12-25T05:10:16Z'
      reason: KubeletHasNoDiskPressure
    - type: PIDPressure
      status: 'False'
      lastHeartbeatTime: '2026-12-25T06:10:18Z'
      lastTransitionTime: '2026-12-25T05:10:16Z'
      reason: KubeletHasSufficientPID
    - type: Ready
      status: 'True'
      lastHeartbeatTime: '2026-12-25T06:10:18Z'
      lastTransitionTime: '2026-12-25T05:10:16Z'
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
