apiVersion: v1
kind: List
items:
- apiVersion: certificates.k8s.io/v1
  kind: CertificateSigningRequest
  metadata:
    name: csr-7k2fq
    uid: 864ed8fe-85a9-4a5e-a379-6b01bed09efd
    creationTimestamp: '2026-12-25T05:10:38Z'
  spec:
    request: LS0tLS1CRUdJTiBDRVJUSUZJQ0FURSBSRVFVRVNULS0tLS0KTUlJQkdEQ0J3QUlCQURBME1SVXdFd1lEVlFRS0RBeHplWE4wWlcwNmJtOWtaWE14R3pBWkJnTlZCQU1NRW5ONQpjM1JsYlRwdWIyUmxPbTV2WkdVdE1UQlpNQk1HQnlxR1NNNDlBZ0VHQ0NxR1NNNDlBd0VIQTBJQUJFN2FrdldKClRLVktHZWpsR3RJemo2cUdQTCtYdjVCS2l6WEZuc2g2cElLTHhMaUxUclZMU2lzbnI0LzNwMHNTcFp3c0JQdFkKb2NsTmxnVUJ2cm0rYmxhZ0tqQW9CZ2txaGtpRzl3MEJDUTR4R3pBWk1CY0dBMVVkRVFRUU1BNkNCbTV2WkdVdApNWWNFeGpOa0NqQUtCZ2dxaGtqT1BRUURBZ05IQURCRUFpQlhpamQ4UjhIemlKMWR6OEFkWWZZb3JNLzBVVWVECk45MWhxYk5Cd2FHTThBSWdZd25NSlFuZGkvakJxRFRVQ1JTc2JPMDNxdGtMRjB0Y056ZytYaEV0MVpVPQotLS0tLUVORCBDRVJUSUZJQ0FURSBSRVFVRVNULS0tLS0K
    signerName: kubernetes.io/kubelet-serving
    usages:
    - digital signature
    - server auth
    username: system:node:node-1
    groups:
    - system:nodes
    - system:authenticated
- apiVersion: certificates.k8s.io/v1
  kind: CertificateSigningRequest
  metadata:
    name: csr-x9d4m
    uid: 7782b409-f68b-4cd3-b3a5-f052d66cb729
    creationTimestamp: '2026-12-25T05:10:38Z'
  spec:
    request: LS0tLS1CRUdJTiBDRVJUSUZJQ0FURSBSRVFVRVNULS0tLS0KTUlJQkdUQ0J3QUlCQURBME1SVXdFd1lEVlFRS0RBeHplWE4wWlcwNmJtOWtaWE14R3pBWkJnTlZCQU1NRW5ONQpjM1JsYlRwdWIyUmxPbTV2WkdVdE1UQlpNQk1HQnlxR1NNNDlBZ0VHQ0NxR1NNNDlBd0VIQTBJQUJJNFpYYS9sClpxRzg1R2I0VWg1TUh6d1BIRWVVak1tNzdDd21qd2IvYmJVSGkzb2ZKWDhiZ1BLdGZUWXptcjdsVmFzMmxPTzkKL1dXVHFaUVhkbnpWekx5Z0tqQW9CZ2txaGtpRzl3MEJDUTR4R3pBWk1CY0dBMVVkRVFRUU1BNkNCbTV2WkdVdApNWWNFeGpOa1l6QUtCZ2dxaGtqT1BRUURBZ05JQURCRkFpRUFzMHNMZVlnZ1ZqN0FZMk5RV2piaHlVd1JBaE83CmNCU3BXYThRZ2V4RU96VUNJRXUzWERjTnNTeTZSVWdMU3ozdnp4QjBmajBFMFk4SDBLeVAzNGZ4K3lxVwotLS0tLUVORCBDRVJUSUZJQ0FURSBSRVFVRVNULS0tLS0K
    signerName: kubernetes.io/kubelet-serving
    usages:
    - digital signature
    - server auth
    username: system:node:node-1
    groups:
    - system:nodes
    - system:authenticated
- apiVersion: v1
  kind: Node
  metadata:
    name: node-1
    uid: 96c88373-fc9f-4617-85ce-557110a8f414
    creationTimestamp: '2026-12-25T05:10:37Z'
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
      lastHeartbeatTime: '2026-12-25T06:10:39Z'
      lastTransitionTime: '2026-12-25T05:10:37Z'
      reason: KubeletHasSufficientMemory
    - type: DiskPressure
      status: 'False'
      lastHeartbeatTime: '2026-12-25T06:10:39Z'
      lastTransitionTime: '2026-12-25T05:10:37Z'
      reason: KubeletHasNoDiskPressure
    - type: PIDPressure
      status: 'False'
      lastHeartbeatTime: '2026-12-25T06:10:39Z'
      lastTransitionTime: '2026-12-25T05:10:37Z'
      reason: KubeletHasSufficientPID
    - type: Ready
      status: 'True'
      lastHeartbeatTime: '2026-12-25T06:10:39Z'
      lastTransitionTime: '2026-12-25T05:10:37Z'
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
