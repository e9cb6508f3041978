apiVersion: v1
kind: List
items:
- apiVersion: v1
  kind: Namespace
  metadata:
    name: old
    uid: 8d54d62b-992c-4150-9c96-b3e164c600e0
    creationTimestamp: '2026-12-25T05:10:23Z'
    deletionTimestamp: '2026-12-25T05:10:23Z'
    labels:
      kubernetes.io/metadata.name: old
  spec:
    finalizers:
    - kubernetes
  status:
    phase: Terminating
    conditions:
    - type: NamespaceDeletionDiscoveryFailure
      status: 'False'
      lastTransitionTime: '2026-12-25T05:10:28Z'
      reason: ResourcesDiscovered
      message: All resources successfully discovered
    - type: NamespaceDeletionGroupVersionParsingFailure
      status: 'False'
      lastTransitionTime: '2026-12-25T05:10:28Z'
      reason: ParsedGroupVersions
      message: All legacy kube types successfully parsed
    - type: NamespaceDeletionContentFailure
      status: 'False'
      lastTransitionTime: '2026-12-25T05:10:28Z'
      reason: ContentDeleted
      message: All content successfully deleted, may be waiting on finalization
    - type: NamespaceContentRemaining
      status: 'True'
      lastTransitionTime: '2026-12-25T05:10:28Z'
      reason: SomeResourcesRemain
      message: 'Some resources are remaining: configmaps. has 1 resource instances'
    - type: NamespaceFinalizersRemaining
      status: 'True'
      lastTransitionTime: '2026-12-25T05:10:28Z'
      reason: SomeFinalizersRemain
      message: 'Some content in the namespace has finalizers remaining: example.com/backup in 1 resource instances'
- apiVersion: v1
  kind: Node
  metadata:
    name: node-1
    uid: d794e1b5-5524-4668-bba5-b9ecb957eaf8
    creationTimestamp: '2026-12-25T05:10:23Z'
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
      lastHeartbeatTime: '2026-12-25T06:10:30Z'
      lastTransitionTime: '2026-12-25T05:10:23Z'
      reason: KubeletHasSufficientMemory
    - type: DiskPressure
      status: 'False'
      lastHeartbeatTime: '2026-12-25T06:10:30Z'
      lastTransitionTime: '2026-12-25T05:10:23Z'
      reason: KubeletHasNoDiskPressure
    - type: PIDPressure
      status: 'False'
      lastHeartbeatTime: '2026-12-25T06:10:30Z'
      lastTransitionTime: '2026-12-25T05:10:23Z'
      reason: KubeletHasSufficientPID
    - type: Ready
      status: 'True'
      lastHeartbeatTime: '2026-12-25T06:10:30Z'
      lastTransitionTime: '2026-12-25T05:10:23Z'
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
