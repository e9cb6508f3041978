apiVersion: v1
kind: List
items:
- apiVersion: v1
  kind: Service
  metadata:
    name: web
    namespace: shop
    uid: 0f6064ae-fecb-4db6-ba82-3ed61465feb3
    creationTimestamp: '2026-12-25T05:09:50Z'
  spec:
    ports:
    - name: http
      protocol: TCP
      port: 80
      targetPort: 8080
    clusterIP: 10.107.201.92
    clusterIPs:
    - 10.107.201.92
    type: ClusterIP
  status: {}
- apiVersion: networking.k8s.io/v1
  kind: Ingress
  metadata:
    name: shop
    namespace: shop
    uid: 19002ecc-b6d3-4453-b084-21bee38a8f69
    generation: 1
    creationTimestamp: '2026-12-25T05:09:50Z'
  spec:
    rules:
    - host: shop.example.com
      http:
        paths:
        - path: /
          pathType: Prefix
          backend:
            service:
              name: web
              port:
                number: 8080
  status: {}
- apiVersion: networking.k8s.io/v1
  kind: IngressClass
  metadata:
    name: public
    uid: a686f511-911c-43e6-86b0-bb5ecb39ecd5
    generation: 1
    creationTimestamp: '2026-12-25T05:09:50Z'
  spec:
    controller: example.com/ingress
- apiVersion: v1
  kind: Node
  metadata:
    name: node-1
    uid: 072e9256-254a-4a5c-80b6-47a76386435e
    creationTimestamp: '2026-12-25T05:09:50Z'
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
      lastHeartbeatTime: '2026-12-25T06:09:52Z'
      lastTransitionTime: '2026-12-25T05:09:50Z'
      reason: KubeletHasSufficientMemory
    - type: DiskPressure
      status: 'False'
      lastHeartbeatTime: '2026-12-25T06:09:52Z'
      lastTransitionTime: '2026-12-25T05:09:50Z'
      reason: KubeletHasNoDiskPressure
    - type: PIDPressure
      status: 'False'
      lastHeartbeatTime: '2026-12-25T06:09:52Z'
      lastTransitionTime: '2026-12-25T05:09:50Z'
      reason: KubeletHasSufficientPID
    - type: Ready
      status: 'True'
      lastHeartbeatTime: '2026-12-25T06:09:52Z'
      lastTransitionTime: '2026-12-25T05:09:50Z'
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
