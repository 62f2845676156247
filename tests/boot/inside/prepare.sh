# Gives a bare Debian a kernel and a first user. The argument is Debian's name for the architecture.
export DEBIAN_FRONTEND=noninteractive

# A small initial RAM disk saves much of an emulated boot.
echo MODULES=list > /etc/initramfs-tools/conf.d/small
printf '%s\n' virtio_pci virtio_blk ext4 crc32c_generic >> /etc/initramfs-tools/modules
apt-get update
apt-get install --yes --no-install-recommends "linux-image-$1"
apt-get clean
cp /boot/vmlinuz-* /mnt/kernel
cp /boot/initrd.img-* /mnt/initrd

echo table > /etc/hostname
echo '/dev/vda / ext4 defaults,noatime 0 0' > /etc/fstab
cp /mnt/pip.conf /etc

# Like Raspberry Pi OS's first user, this one has sudo.
useradd --create-home --shell /bin/bash --groups adm,sudo pi
echo pi:raspberry | chpasswd
echo 'pi ALL=(ALL) NOPASSWD: ALL' > /etc/sudoers.d/pi
